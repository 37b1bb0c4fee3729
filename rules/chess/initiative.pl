% The initiative: checks and threats that leave the opponent little choice.
%
% The count sees two moves. Beyond them a player goes by signs: the fewer answers a
% check has and the more checks follow it, the likelier it is to lead somewhere.

:- discontiguous suggest/5.

suggest(Position, Move, forcing_move, Claim, Gain) :-
    combination(Position, Move, _Gain),
    \+ has_a_name(Position, Move),
    forcing_move(Position, Move, _Line),
    promises(Position, Move, [], Claim, Gain).

%! forcing_move(+Position, +Move, -Line)
%  No reply saves everything, as in Line.
forcing_move(Position, Move, line([Move, Reply, Blow])) :-
    main_line(Position, Move, Reply, _Net),
    once(sequel(Position, Move, Reply, _Then, Plan)),
    Plan =.. [_Kind, Blow|_].

%! has_a_name(+Position, +Move)
%  One of the classic themes explains Move.
has_a_name(Position, Move) :-
    member(Idea, [fork, pin, skewer, discovered_attack, double_attack, trapped_piece, promotion,
                  capturing_defender, deflection, attraction, interference, intermezzo]),
    suggest(Position, Move, Idea, _Claim, _Gain).

suggest(Position, Move, exposed_king, positional, Gain) :-
    exposed_king(Position, Move, _Piece, _King, Answers),
    Gain is 20 + 90 // Answers.

%! exposed_king(+Position, ?Move, -Piece, -King, -Answers)
%  Piece checks King, and every answer allows another check.
exposed_king(Position, Move, Piece, King, Answers) :-
    checks(Position, Move),
    nets(Position, Move, Net),
    \+ mating(Net),
    after(Position, Move, Next),
    move_count(Next, Answers),
    forall(after(Next, _Reply, Then), (checks(Then, Again), safe(Then, Again))),
    mover(Position, Move, Piece),
    King = piece(_, king, _),
    theirs(Position, King).
