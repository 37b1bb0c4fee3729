% Zugzwang: with few men left, the duty to move can be what loses.
%
% The test is the one that a player makes. Would the position hold, if that side could pass?

% @reason Side is in zugzwang: a pass would hold, but every move gives something up.
explain(Position, Move, zugzwang, obliged, 1200) :-
    is_thin_ending(Position),
    best_move(Position, Move),
    score(Position, Move, Score),
    Score =< -200,
    after_pass(Position, Passed),
    best_move(Passed, Reply),
    score(Passed, Reply, Waiting),
    Waiting =< 20,
    turn(Position, Side).
% @reason The opponent is in zugzwang: a pass would hold, but every move gives something up.
explain(Position, Move, zugzwang, positional, 1200) :-
    is_thin_ending(Position),
    score(Position, Move, Score),
    Score >= 200,
    after(Position, Move, Next),
    after_pass(Next, Passed),
    \+ real_threat(Next, _Blow, _Gain),
    best_move(Passed, Again),
    score(Passed, Again, Waiting),
    Waiting =< 20.

% is_thin_ending(+Position)
%  So few men are left that a side may run out of harmless moves.
is_thin_ending(Position) :-
    game_stage(Position, ending),
    piece_count(Position, _Anything, Men),
    Men =< 14.
