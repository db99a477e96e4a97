class Solution {
public:
    bool isValidBST(TreeNode* root, long long low = INT_MIN, long long high = INT_MAX) {
        if (!root) return true;
        return low < root->val && root->val < high && isValidBST(root->left, low, root->val) &&
               isValidBST(root->right, root->val, high);
    }
};
