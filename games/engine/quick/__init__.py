"""War and Salute: a hand of problems, of which a player holds three at a time.

Each round turns up a prize of one to three stars. A player picks one of their three and answers it,
and a right answer at the first try wins a star. In War the prize goes to the higher right answer.
In Salute, where the answer is the player's own hidden card, it goes to whoever names a card of the
prize's suit. Every problem is played in the end, and the most stars win.

Players do not wait for each other. A round is settled once both have played it.
"""
