"""The ordering search: decides which card waits for which, and leaves the rest to greed.

Moves hurt only by taking up room. So play greedily, and when a move would leave some cards with no room, note that in
any real line one of the moves behind that clash comes last, and must wait for relief. Choose one. If play then sticks,
a few dry runs find the waits that are to blame, and no real line has all of those. Both facts are clauses over waits,
and a SAT solver either finds waits under which greed wins, or proves that there are none.
"""
