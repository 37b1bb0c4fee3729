% Attacks on the king: mates that lie beyond the suggestions' sight, and material given for play.

:- discontiguous explain/5.

explain(Position, Move, forced_mate, mates(Moves), 9000) :-
    upshot(Position, Move, mates(Moves)),
    between(2, 7, Moves),
    best_line(Position, Move, Line),
    append(Lead, [Mate], Line),
    length(Line, Plies),
    reached(Position, Move, Plies, Mated),
    turn(Mated, Side),
    King = piece(Side, king, _),
    checkmate(Mated),
    \+ forces_mate(Position, Move, 2),
    stands(Mated, King),
    once(long_mate(Position, Move, Moves, later(Lead, Mate), King)).

%! long_mate(+Position, +Move, +Moves, +Mate, +King)
%  Move forces mate in Moves.

% @reason Piece is given up to get at the king, and it is mate in Moves.
long_mate(Position, Move, Moves, _Mate, _King) :-
    \+ safe(Position, Move),
    lands(Position, Move, Piece, _Next),
    step(Position, Move, 2, _Taker, _Moved, Piece).
% @reason Checks drive the king to Square, and it is mate in Moves, with Mate.
long_mate(Position, Move, Moves, Mate, piece(Side, king, Square)) :-
    \+ stands(Position, piece(Side, king, Square)),
    forall(( along(Position, Move, Ply, Before, Step), Ply mod 2 =:= 1 ), checks(Before, Step)).
% @reason That threatens Threat, and no defence puts that off for long: mate in Moves.
long_mate(Position, Move, Moves, _Mate, _King) :-
    after(Position, Move, Next),
    mate_in_the_air(Next, [Move], Threat).
% @reason The king cannot get away: it is mate in Moves, ending with Mate.
long_mate(_Position, _Move, Moves, Mate, _King).

% @reason That wins by force, with mate in Moves at most.
explain(Position, Move, forced_mate, mates(Moves), 300) :-
    upshot(Position, Move, mates(Moves)),
    Moves > 7,
    \+ planned(Position, _Method, _Idea, _Any, _Gain).

explain(Position, Move, Idea, positional, Weight) :-
    \+ upshot(Position, Move, mates(_)),
    attack_follows(Position, Move, Plies),
    \+ is_sacrifice(_Named, Position, Move, _Shown),
    line_to(Position, Move, Plies, Moves),
    once(king_hunt(Idea, Position, Move, line(Moves))),
    (   upshot(Position, Move, wins(_, Won)), Won > 3
    ->  Weight = 1030
    ;   score(Position, Move, Score), material_lead(Position, Lead), Score >= max(Lead, 0) + 280
    ->  Weight = 280
    ;   Weight = 180
    ).

% attack_follows(+Position, +Move, -Plies)
%  Within Plies the line of Move strikes twice at the king, and scores far above its material.
attack_follows(Position, Move, Plies) :-
    \+ game_stage(Position, ending),
    score(Position, Move, Score),
    material_lead(Position, Lead),
    owed(Position, Move, Owed),
    Score >= max(Lead + Owed, 0) + 150,
    findall(Ply, ( own_ply(Ply), strikes_at_king(Position, Move, Ply) ), [First, Plies|_]),
    First =< 5,
    Plies =< 7.

% strikes_at_king(+Position, +Move, +Ply)
%  Ply Ply of the line of Move checks, threatens mate, or takes a pawn of the king's shelter.
strikes_at_king(Position, Move, Ply) :-
    along(Position, Move, Ply, Before, Step),
    their_king(Before, piece(_, king, Throne)),
    once((   checks(Before, Step),
             \+ ( captures(Before, Step, Victim), Victim \= piece(_, pawn, _) )
         ;   captures(Before, Step, piece(_, pawn, Square)), distance(Square, Throne, 1)
         ;   after(Before, Step, After), mate_in_the_air(After, [], _Mate)
         )).

%! king_hunt(?Idea, +Position, +Move, +Line)
%  Move starts an attack on the king.

% @reason Piece is given up to lay the king bare, and the attack is worth more: Line.
king_hunt(sacrifice, Position, Move, Line) :-
    \+ safe(Position, Move),
    strikes_at_king(Position, Move, 1),
    lands(Position, Move, Piece, _Next),
    step(Position, Move, 2, _Taker, _Moved, Piece).
% @reason Piece starts an attack on King: Line.
king_hunt(exposed_king, Position, Move, Line) :-
    strikes_at_king(Position, Move, 1),
    their_king(Position, King),
    mover(Position, Move, Piece).
% @reason Piece joins the attack on King: Line.
king_hunt(king_attack, Position, Move, Line) :-
    their_king(Position, King),
    King = piece(_, king, Throne),
    lands(Position, Move, Piece, _Next),
    Piece \= piece(_, king, _),
    (   member(Ply, [3, 5]),
        step(Position, Move, Ply, Piece, _, _),
        strikes_at_king(Position, Move, Ply)
    ;   newly_controls(Position, Move, Piece, Square), distance(Square, Throne, 1)
    ).
% @reason That opens the way to King: Line.
king_hunt(king_attack, Position, Move, Line) :-
    their_king(Position, King),
    King = piece(_, king, Throne),
    moves(Position, Move, pawn, _From, Square),
    distance(Square, Throne, Steps),
    Steps =< 3.

% @reason That leads to perpetual check, which saves the game.
explain(Position, Move, perpetual_check, draws, 850) :-
    score(Position, Move, 0),
    material_lead(Position, Lead),
    Lead < 0,
    reached(Position, Move, Plies, Later),
    between(4, 9, Plies),
    seen_before(Later, Times),
    Times > 0,
    forall(( along(Position, Move, Ply, Before, Step), Ply mod 2 =:= 1, between(2, Plies, Ply) ),
           checks(Before, Step)).
