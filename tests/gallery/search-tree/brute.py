def values(node):
    return values(node.left) + [node.val] + values(node.right) if node else []


def isValidBST(root):
    return values(root) == sorted(set(values(root)))
