# Check swaps this file for others like it.
QUESTIONS = ["How many bells do you have?", "Which item was that?"]
STOCK = {"bell": 14, "lock": 3}
