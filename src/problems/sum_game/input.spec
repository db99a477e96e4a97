function sumGame
num: /[0-9?]{2,100000}/ where len(num) % 2 == 0
