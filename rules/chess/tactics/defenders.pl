% Tactics against a defender: take it, lure it away, cut it off or drive it off.
%
% Each is known by its sequel: the blow that did not work before, and does now.

:- discontiguous suggest/5.

suggest(Position, Move, capturing_defender, Claim, Gain) :-
    capturing_defender(Position, Move, _Piece, Defender, Ward),
    promises(Position, Move, [Ward, Defender], Claim, Gain).

%! capturing_defender(+Position, ?Move, -Piece, -Defender, -Ward)
%  Piece takes Defender, which guarded Ward.
capturing_defender(Position, Move, Piece, Defender, Ward) :-
    combination(Position, Move, _Gain),
    captures(Position, Move, Defender),
    guards(Position, Defender, Ward),
    mover(Position, Move, Piece),
    once(( sequel(Position, Move, _Reply, Then, take(Blow, Ward)),
           mover(Then, Blow, Taker),
           attacks(Position, Taker, Ward)
         )).

suggest(Position, Move, deflection, Claim, Gain) :-
    deflection(Position, Move, _Piece, Defender, Duty),
    findall(Duty, Duty = piece(_, _, _), Wards),
    findall(Defender, can_be_taken(Position, Move), Lured),
    append(Wards, Lured, Targets),
    promises(Position, Move, Targets, Claim, Gain).

%! deflection(+Position, ?Move, -Piece, -Defender, -Duty)
%  Piece draws Defender away from guarding Duty.

% @reason Piece forces Defender away from guarding Duty.
deflection(Position, Move, Piece, Defender, Duty) :-
    forcing_win(Position, Move, _Gain),
    main_line(Position, Move, Reply, _Net),
    once(draws_away(Position, Move, Reply, Piece, Defender, Duty)),
    \+ is_recapture(Position, Move, Reply).
% @reason If Defender takes back, it no longer guards Duty.
deflection(Position, Move, Piece, Defender, Duty) :-
    forcing_win(Position, Move, _Gain),
    main_line(Position, Move, Reply, _Net),
    is_recapture(Position, Move, Reply),
    once(draws_away(Position, Move, Reply, Piece, Defender, Duty)).
% @reason Defender is overloaded: it cannot take Piece and still guard Duty.
deflection(Position, Move, Piece, Defender, Duty) :-
    forcing_win(Position, Move, _Gain),
    main_line(Position, Move, Best, _Net),
    \+ draws_away(Position, Move, Best, _, _, _),
    once(draws_away(Position, Move, _Bait, Piece, Defender, Duty)).

%! is_recapture(+Position, +Move, +Reply)
%  Reply takes back after Move, though no check forces it to.
is_recapture(Position, Move, Reply) :-
    captures(Position, Move, _Victim),
    lands(Position, Move, Piece, Next),
    \+ in_check(Next),
    captures(Next, Reply, Piece).

%! draws_away(+Position, +Move, ?Reply, -Piece, -Defender, -Duty)
%  In answering Piece, Defender leaves Duty to its fate.
draws_away(Position, Move, Reply, Piece, Defender, Duty) :-
    lands(Position, Move, Piece, Next),
    sequel(Position, Move, Reply, Then, Plan),
    mover(Next, Reply, Defender),
    once(( in_check(Next) ; attacks(Next, Piece, Defender) ; captures(Next, Reply, Piece) )),
    deserted(Position, Defender, Then, Plan, Duty),
    moves(Next, Reply, Kind, _From, To),
    duty_square(Duty, Square),
    Square \== To,
    \+ controls(Then, piece(_, Kind, To), Square).

% deserted(+Position, +Defender, +Then, +Plan, -Duty)
%  Plan strikes at Duty, a piece or a square that Defender used to guard.
deserted(Position, Defender, _Then, take(_Blow, Ward), Ward) :-
    guards(Position, Defender, Ward),
    attacks(Position, _Attacker, Ward).
deserted(Position, Defender, Then, Plan, Square) :-
    ( Plan = mate(Blow) ; Plan = queen(Blow) ; Plan = check(Blow, _) ),
    Defender \= piece(_, king, _),
    moves(Then, Blow, _Kind, _From, Square),
    controls(Position, Defender, Square).

% duty_square(+Duty, -Square)
%  Duty is on Square.
duty_square(Duty, Square) :-
    (   Duty = piece(_, _, Square)
    ->  true
    ;   Square = Duty
    ).

suggest(Position, Move, attraction, Claim, Gain) :-
    attraction(Position, Move, _Piece, Lured, _Square, Plan),
    findall(Victim, (Plan = check(_, Victim), stands(Position, Victim)), Victims),
    promises(Position, Move, [Lured|Victims], Claim, Gain).

%! attraction(+Position, ?Move, -Piece, -Lured, -Square, -Plan)
%  Piece lures Lured to Square, where the next move hits it.
attraction(Position, Move, Piece, Lured, Square, Plan) :-
    forcing_win(Position, Move, _Gain),
    lands(Position, Move, Piece, Next),
    Piece = piece(_, _, Square),
    once(( captures(Next, Reply, Piece),
           mover(Next, Reply, Lured),
           sequel(Position, Move, Reply, _Then, Plan),
           hits(Plan, Lured, Square)
         )).

% hits(+Plan, +Lured, +Square)
%  Plan strikes at Lured on Square.
hits(mate(_), piece(_, king, _), _Square).
hits(check(_, _), piece(_, king, _), _Square).
hits(check(_, piece(Side, Kind, Square)), piece(Side, Kind, _), Square).

suggest(Position, Move, interference, Claim, Gain) :-
    interference(Position, Move, _Piece, Defender, Ward),
    promises(Position, Move, [Ward, Defender], Claim, Gain).

%! interference(+Position, ?Move, -Piece, -Defender, -Ward)
%  Piece cuts Defender off from Ward.
interference(Position, Move, Piece, Defender, Ward) :-
    combination(Position, Move, _Gain),
    lands(Position, Move, Piece, Next),
    lined_up(Next, Defender, Piece, Ward),
    Ward \= piece(_, king, _),
    guards(Position, Defender, Ward),
    \+ attacks(Next, Piece, Ward),
    fresh_threat(Position, Next, _Attacker, Ward),
    prize(Position, Move, Ward).

suggest(Position, Move, intermezzo, Claim, Gain) :-
    intermezzo(Position, Move, _Piece, Victim),
    promises(Position, Move, [Victim], Claim, Gain).

%! intermezzo(+Position, ?Move, -Piece, -Victim)
%  Piece gets in a check first: Victim can still be taken afterwards.
intermezzo(Position, Move, Piece, Victim) :-
    combination(Position, Move, Gain),
    checks(Position, Move),
    prize(Position, Move, Victim),
    Victim \= piece(_, pawn, _),
    once(( profits(Position, Capture, Victim, _AtOnce),
           \+ ( mover(Position, Capture, Taker), mover(Position, Move, Taker) )
         )),
    forall(captures(Position, AtOnce, Victim), (nets(Position, AtOnce, Less), Less < Gain)),
    mover(Position, Move, Piece).
