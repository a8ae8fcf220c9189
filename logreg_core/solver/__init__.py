"""The exact fit. The lessons teach gradient descent; this is the optimum that it aims for."""
