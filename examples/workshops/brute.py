class Solution:
    def mostWorkshops(self, workshops: list[list[int]]) -> int:
        def most_from(time):
            return max((1 + most_from(end) for start, end in workshops if start >= time), default=0)

        return most_from(0)
