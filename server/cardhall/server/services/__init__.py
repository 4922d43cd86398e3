"""The logic of each service. A method is named after its call, and says who may make it."""
