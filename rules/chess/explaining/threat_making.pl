% Making a threat. The opponent can meet it, so it wins nothing, but it takes up their move.
%
% The threat is found as the opponent would find it: by asking what happens after a pass.

:- discontiguous explain/5.

explain(Position, Move, makes_threat, threatens(Prey), Weight) :-
    yield(Position, Move, Net),
    between(0, 9999, Net),
    \+ upshot(Position, Move, wins(_, _)),
    after(Position, Move, Next),
    real_threat(Next, Blow, Gain),
    after_pass(Next, Passed),
    prey(Passed, Blow, Prey),
    \+ ( Prey \= piece(_, king, _), threatens(Position, _Earlier, Prey) ),
    \+ step(Position, Move, 2, _Taker, piece(_, _, Square), piece(_, _, Square)),
    is_plain_threat(Position, Move, Passed, Blow, Gain),
    once(makes_threat(Position, Move, Passed, Blow, Prey)),
    Weight is 75 + min(Gain, 600) // 10.

% @reason That threatens Danger.
explain(Position, Move, makes_threat, menaces(King), 140) :-
    \+ game_stage(Position, ending),
    stays_on_board(Position, Move, _Piece, Next),
    \+ real_threat(Next, _Blow, _Gain),
    after_pass(Next, Again),
    best_move(Again, Blow),
    strikes_at_king(Again, Blow, 1),
    is_crushing(Again, Blow),
    score(Position, Move, Score),
    score(Again, Blow, Threatened),
    Threatened >= Score + 100,
    their_king(Position, King),
    Danger = crushing([Move, pass], Blow).

% is_plain_threat(+Position, +Move, +Passed, +Blow, +Gain)
%  Blow is a threat that Move is played for: a large one, or a new attack on a pawn.
is_plain_threat(Position, Move, Passed, Blow, Gain) :-
    score(Position, Move, Score),
    score(Passed, Blow, Threatened),
    Threatened >= Score + 60,
    \+ offers_even_trade(Position, Move, Passed, Blow),
    (   Gain >= 200
    ->  upshot(Passed, Blow, Upshot),
        \+ ( Upshot = wins(_, Plies), Plies > 4 )
    ;   captures(Passed, Blow, piece(_, _, Square)),
        once(newly_controls(Position, Move, _Attacker, Square))
    ).

% offers_even_trade(+Position, +Move, +Passed, +Blow)
%  The piece that Blow would take can just as well take first.
offers_even_trade(Position, Move, Passed, Blow) :-
    captures(Passed, Blow, Prey),
    lands(Position, Move, Piece, Next),
    mover(Passed, Blow, Piece),
    attacks(Next, Prey, Piece),
    \+ worth_more(Prey, Piece).

%! makes_threat(+Position, +Move, +Passed, +Blow, +Prey)
%  Move threatens Blow.

% @reason Piece attacks Prey, and gains time by driving it away.
makes_threat(Position, Move, Passed, Blow, Prey) :-
    lands(Position, Move, Piece, _Next),
    mover(Passed, Blow, Piece),
    captures(Passed, Blow, Prey),
    Prey \= piece(_, pawn, _),
    step(Position, Move, 2, Prey, _Moved, none).
% @reason Attacker now attacks Prey, and Attack is a threat.
makes_threat(Position, Move, Passed, Blow, Prey) :-
    captures(Passed, Blow, Prey),
    Prey = piece(_, _, Square),
    newly_controls(Position, Move, Attacker, Square),
    upshot(Passed, Blow, wins(_, _)),
    Attack = later([Move, pass], Blow).
% @reason That threatens Danger.
makes_threat(_Position, Move, Passed, Blow, _Prey) :-
    blow_told(Passed, [Move, pass], Blow, Danger).
