"""The suite that every game must pass, built in or not. `suite.check_game` runs it."""
