"""`cardhall ladder`: a folder of bots, in which every two have played the same boards."""
