% The initiative: checks and threats that leave the opponent little choice.
%
% The count sees two moves. Beyond them a player goes by signs: the fewer answers a
% check has and the more checks follow it, the likelier it is to lead somewhere.

:- discontiguous suggest/5.

suggest(Position, Move, forcing_move, Claim, Gain) :-
    combination(Position, Move, _Gain),
    \+ has_a_name(Position, Move),
    \+ only_delays(Position, Move),
    forcing_move(Position, Move, _Line),
    promises(Position, Move, [], Claim, Gain).

%! forcing_move(+Position, +Move, -Line)
%  The idea is Line.
forcing_move(Position, Move, line([Move, Reply, Blow])) :-
    main_line(Position, Move, Reply, _Net),
    once(sequel(Position, Move, Reply, _Then, Plan)),
    Plan =.. [_Kind, Blow|_].

%! only_delays(+Position, +Move)
%  Move wins nothing but what could be had at once, and for more.
only_delays(Position, Move) :-
    prize(Position, Move, Prize),
    profits(Position, Capture, Prize, _AtOnce),
    nets(Position, Capture, Direct),
    nets(Position, Move, Net),
    Direct > Net.

%! has_a_name(+Position, +Move)
%  One of the classic themes explains Move.
has_a_name(Position, Move) :- fork(Position, Move, _, _, _).
has_a_name(Position, Move) :- pin(Position, Move, _, _, _, _).
has_a_name(Position, Move) :- skewer(Position, Move, _, _, _).
has_a_name(Position, Move) :- discovered_attack(Position, Move, _, _, _).
has_a_name(Position, Move) :- double_attack(Position, Move, _, _, _).
has_a_name(Position, Move) :- trapped_piece(Position, Move, _, _).
has_a_name(Position, Move) :- capturing_defender(Position, Move, _, _, _).
has_a_name(Position, Move) :- deflection(Position, Move, _, _, _).
has_a_name(Position, Move) :- attraction(Position, Move, _, _, _, _).
has_a_name(Position, Move) :- interference(Position, Move, _, _, _).
has_a_name(Position, Move) :- intermezzo(Position, Move, _, _).
has_a_name(Position, Move) :- clearance(Position, Move, _, _, _).
has_a_name(Position, Move) :- promotion(Position, Move, _).
has_a_name(Position, Move) :- queens_next(Position, Move), advanced_pawn(Position, Move, _, _).

suggest(Position, Move, forcing_check, positional, Gain) :-
    sound_check(Position, Move, Next),
    \+ combination(Position, Move, _Gain),
    once(forcing_check(Position, Move, _Piece, _King)),
    move_count(Next, Answers),
    (   keeps_checking(Next)
    ->  Gain is 65 + 90 // Answers
    ;   Gain is 45 + 30 // Answers
    ).

%! forcing_check(+Position, +Move, -Piece, -King)
%  Piece checks King.

% @reason Piece checks King, and every answer allows another check.
forcing_check(Position, Move, Piece, King) :-
    after(Position, Move, Next),
    keeps_checking(Next),
    checking(Position, Move, Piece, King).
% @reason Piece gains time with a check to King.
forcing_check(Position, Move, Piece, King) :-
    checking(Position, Move, Piece, King).

%! sound_check(+Position, ?Move, -Next)
%  Move is a check that loses nothing, though it does not force mate.
sound_check(Position, Move, Next) :-
    checks(Position, Move),
    nets(Position, Move, Net),
    Net >= 0,
    \+ mating(Net),
    after(Position, Move, Next).

%! checking(+Position, +Move, -Piece, -King)
%  After Move, Piece checks King.
checking(Position, Move, Piece, King) :-
    their_king(Position, King),
    after(Position, Move, Next),
    once(attacks(Next, Piece, King)).

%! keeps_checking(+Position)
%  Every answer to the check allows another safe one.
keeps_checking(Position) :-
    forall(after(Position, _Reply, Then), (checks(Then, Again), safe(Then, Again))).

% A king that cannot move is worth a sacrifice, so the gain makes up for what is given.
suggest(Position, Move, exposed_king, positional, Gain) :-
    exposed_king(Position, Move, _Piece, _King),
    nets(Position, Move, Net),
    Gain is 400 - min(Net, 0).

%! exposed_king(+Position, ?Move, -Piece, -King)
%  Piece starts an attack on King: after one more check it has nowhere to run.
exposed_king(Position, Move, Piece, King) :-
    \+ forces_mate(Position, _Mate, _Moves),
    checks(Position, Move),
    after(Position, Move, Next),
    forall(after(Next, _Reply, Then), (can_mate(Then) ; corners(Then, _Check))),
    checking(Position, Move, Piece, King).

%! corners(+Position, -Check)
%  Check can only be met by a piece that is then taken, with check again.
corners(Position, Check) :-
    checks(Position, Check),
    after(Position, Check, Next),
    \+ moves(Next, _Flight, king, _From, _To),
    forall(lands(Next, _Reply, Shield, Then),
           ( profits(Then, Capture, Shield, _Gain),
             checks(Then, Capture)
           )).

suggest(Position, Move, sacrifice, positional, Gain) :-
    sacrifice(Position, Move, _Piece, _King),
    nets(Position, Move, Net),
    between(-300, -1, Net),
    Gain is 70 - Net.

%! sacrifice(+Position, ?Move, -Piece, -King)
%  Piece gives itself up to break open the shelter of King, and the queen follows with check.
sacrifice(Position, Move, Piece, King) :-
    their_king(Position, King),
    King = piece(Other, king, Throne),
    captures(Position, Move, piece(Other, _, Square)),
    distance(Square, Throne, Steps),
    Steps =< 2,
    lands(Position, Move, Piece, Next),
    main_line(Position, Move, Reply, _Net),
    captures(Next, Reply, Piece),
    moves(Next, Reply, Taker, _From, Square),
    memberchk(Taker, [pawn, king]),
    after(Next, Reply, Then),
    once(( checks(Then, Check),
           moves(Then, Check, queen, _, Entry),
           safe(Then, Check),
           captures(Then, Check, _Victim),
           distance(Entry, Throne, Near),
           Near =< 3
         )).

% A small sacrifice may pay beyond the count. It ranks as a modest quiet move does, which is
% enough for the search to try it when nothing better is in sight.
suggest(Position, Move, speculation, positional, Gain) :-
    \+ mode(Position, opening),
    \+ forcing_win(Position, _Other, _Gain),
    costs_little(Position, Move, Price),
    \+ sacrifice(Position, Move, _, _),
    once(speculation(Position, Move, _Piece, _Victim, _King)),
    Gain is 25 + Price.

%! costs_little(+Position, ?Move, -Price)
%  Move checks or captures, and costs Price, which is two pawns at most.
costs_little(Position, Move, Price) :-
    (   checks(Position, Move)
    ;   captures(Position, Move, _Victim),
        \+ checks(Position, Move),
        \+ safe(Position, Move)
    ),
    nets(Position, Move, Net),
    between(-200, -1, Net),
    Price is -Net.

%! speculation(+Position, +Move, -Piece, -Victim, -King)
%  Piece gives up material for play.

% @reason Piece checks King, in the hope that the attack is worth some material.
speculation(Position, Move, Piece, King, King) :-
    checking(Position, Move, Piece, King).
% @reason Piece is offered for Victim, in the hope of winning more later.
speculation(Position, Move, Piece, Victim, _King) :-
    captures(Position, Move, Victim),
    Victim \= piece(_, pawn, _),
    mover(Position, Move, Piece).
% @reason Piece is offered for Victim, in the hope of getting at King.
speculation(Position, Move, Piece, Victim, King) :-
    Victim = piece(Other, pawn, Square),
    captures(Position, Move, Victim),
    their_king(Position, King),
    King = piece(Other, king, Throne),
    distance(Square, Throne, Steps),
    Steps =< 2,
    mover(Position, Move, Piece).
