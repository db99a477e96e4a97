def spiralOrder(matrix):
    if not matrix:
        return []
    return list(matrix[0]) + spiralOrder(list(zip(*matrix[1:]))[::-1])
