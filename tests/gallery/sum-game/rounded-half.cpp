class Solution {
public:
    bool sumGame(string num) {
        int n = num.size(), sum = 0, marks = 0;
        for (int i = 0; i < n; i++) {
            int side = i < n / 2 ? 1 : -1;
            if (num[i] == '?') marks -= side;
            else sum += side * (num[i] - '0');
        }
        return sum != marks * 9 / 2;
    }
};
