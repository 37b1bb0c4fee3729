% What a cup learner has learned: cup(State, Actions) has the moves that it still plays in State.
% A state with no cup has all of its moves.

:- dynamic cup/2.

cups_format(1).
cups_game(nim([3,2],first),[setting(from,any),setting(limit,none),setting(misere,true),setting(piles,[3,2])]).
cups_trained(417).
cup(nim([3,2],first),[take(1,1)]).
cup(nim([1,0],first),[take(1,1)]).
cup(nim([2,2],second),[take(2,1)]).
cup(nim([1,0],second),[take(1,1)]).
cup(nim([0,1],first),[take(2,1)]).
cup(nim([0,1],second),[take(2,1)]).
cup(nim([1,2],first),[take(2,2)]).
cup(nim([0,2],first),[take(2,1)]).
cup(nim([2,0],first),[take(1,1)]).
cup(nim([2,1],first),[take(1,2)]).
cup(nim([1,1],first),[take(1,1),take(2,1)]).
cup(nim([3,0],first),[take(1,2)]).
cup(nim([1,2],second),[take(2,2)]).
cup(nim([0,2],second),[take(2,1)]).
cup(nim([3,1],second),[take(1,3)]).
cup(nim([3,0],second),[take(1,2)]).
cup(nim([1,1],second),[take(1,1),take(2,1)]).
cup(nim([2,0],second),[take(1,1)]).
