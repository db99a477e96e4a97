class Solution:
    def spiralOrder(self, matrix: List[List[int]]) -> List[int]:
        order = []
        while matrix and matrix[0]:
            order += matrix.pop(0)
            order += [row.pop() for row in matrix]
            if matrix:
                order += reversed(matrix.pop())
            order += [row.pop(0) for row in reversed(matrix) if row]
        return order
