from misere import Game, Rules
from misere.contest import Problem


def moves(heap):
    take, following = 1, 2
    while take <= heap:
        yield (heap - take,)
        take, following = following, take + following


game = Game(Rules.from_function(moves), play="normal")


def case(read):
    return "Ann" if game.position([read.int(1, 5000)]).wins() else "Ben"


problem = Problem(case, cases="counted", max_cases=100)
