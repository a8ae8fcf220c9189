"""The notation and shapes that the whole core uses.

X      (m, n)    m examples of n features, without the column of ones
y      (m,)      the labels, 0 or 1
theta  (n + 1,)  theta[0] is the intercept
z      (m,)      the logits, θᵀx for each example
"""

from typing import Any, TypeAlias

from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
