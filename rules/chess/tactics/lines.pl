% Tactics on a line: two pieces stand on the line of a bishop, a rook or a queen.
%
% If both are the opponent's, it is a pin or a skewer, by which of them is in front.
% If the front one is ours, moving it uncovers an attack.

:- discontiguous suggest/5.

suggest(Position, Move, pin, Claim, Gain) :-
    pin(Position, Move, _Piece, Target, _Pinned, _Behind),
    promises(Position, Move, [Target], Claim, Gain).

%! pin(+Position, ?Move, -Piece, -Target, -Pinned, -Behind)
%  Piece wins Target, because Pinned is pinned to Behind.

% @reason Piece pins Target to Behind.
pin(Position, Move, Piece, Target, Target, Behind) :-
    combination(Position, Move, _Gain),
    lands(Position, Move, Piece, Next),
    pinned(Next, Target, Piece, Behind),
    Target \= piece(_, pawn, _),
    threatens(Next, _Attacker, Target).
% @reason Piece attacks Target, which is pinned to Behind.
pin(Position, Move, Piece, Target, Target, Behind) :-
    combination(Position, Move, _Gain),
    lands(Position, Move, Piece, Next),
    attacks(Next, Piece, Target),
    Target \= piece(_, pawn, _),
    pinned(Next, Target, Pinner, Behind),
    Pinner \== Piece,
    fresh_threat(Position, Next, _Attacker, Target).
% @reason Piece can take Target, because Pinned is pinned to Behind.
pin(Position, Move, Piece, Target, Pinned, Behind) :-
    captures(Position, Move, Target),
    lands(Position, Move, Piece, Next),
    attacks(Next, Pinned, Piece),
    pinned(Next, Pinned, Pinner, Behind),
    Pinner \== Piece,
    \+ ( captures(Next, Reply, Piece),
         \+ mover(Next, Reply, Pinned),
         safe(Next, Reply)
       ),
    nets(Position, Move, Net),
    Net >= 100,
    \+ mating(Net).

suggest(Position, Move, skewer, Claim, Gain) :-
    skewer(Position, Move, _Piece, Front, Back),
    promises(Position, Move, [Front, Back], Claim, Gain).

%! skewer(+Position, ?Move, -Piece, -Front, -Back)
%  Piece skewers Front: when it steps aside, Back falls.
skewer(Position, Move, Piece, Front, Back) :-
    combination(Position, Move, _Gain),
    lands(Position, Move, Piece, Next),
    Front = piece(Side, Kind, _),
    Back = piece(Side, Lesser, _),
    threatens(Next, Piece, Front),
    lined_up(Next, Piece, Front, Back),
    \+ dearer(Lesser, Kind),
    once(( mover(Next, Aside, Front),
           after(Next, Aside, Then),
           threatens(Then, Piece, Back)
         )),
    hits_home(Position, Move, [Front, Back]).

suggest(Position, Move, discovered_attack, Claim, Gain) :-
    discovered_attack(Position, Move, Piece, _Slider, Target),
    after(Position, Move, Next),
    findall(Other, threatens(Next, Piece, Other), Others),
    findall(Victim, captures(Position, Move, Victim), Victims),
    append([[Target], Others, Victims], Targets),
    promises(Position, Move, Targets, Claim, Gain).

%! discovered_attack(+Position, ?Move, -Piece, -Slider, -Target)
%  Piece steps out of the way, and Slider attacks Target.
discovered_attack(Position, Move, Piece, Slider, Target) :-
    uncovers(Position, Move, Piece, Slider, Target),
    nets(Position, Move, Net),
    Net >= 100,
    \+ mating(Net),
    (   Target = piece(_, pawn, _)
    ->  combination(Position, Move, _Gain),
        prize(Position, Move, Target)
    ;   true
    ).

%! uncovers(+Position, ?Move, -Piece, -Slider, -Target)
%  Piece leaves the line of Slider, which then threatens Target.
uncovers(Position, Move, Piece, Slider, Target) :-
    turn(Position, Side),
    opponent(Side, Other),
    Slider = piece(Side, _, _),
    Screen = piece(Side, _, _),
    Target = piece(Other, _, _),
    lined_up(Position, Slider, Screen, Target),
    mover(Position, Move, Screen),
    lands(Position, Move, Piece, Next),
    threatens(Next, Slider, Target).

suggest(Position, Move, discovered_check, positional, 40) :-
    discovered_check(Position, Move, _Piece, _Slider).

%! discovered_check(+Position, ?Move, -Piece, -Slider)
%  Piece uncovers a check from Slider.
discovered_check(Position, Move, Piece, Slider) :-
    uncovers(Position, Move, Piece, Slider, piece(_, king, _)),
    \+ double_check(Position, Move, Piece, Slider).

suggest(Position, Move, double_check, positional, 80) :-
    double_check(Position, Move, _Piece, _Slider).

%! double_check(+Position, ?Move, -Piece, -Slider)
%  Piece and Slider both give check, so only a move of the king can help.
double_check(Position, Move, Piece, Slider) :-
    King = piece(_, king, _),
    uncovers(Position, Move, Piece, Slider, King),
    after(Position, Move, Next),
    attacks(Next, Piece, King).

suggest(Position, Move, x_ray_attack, Claim, Gain) :-
    x_ray_attack(Position, Move, _Piece, _Slider, Screen),
    findall(Victim, captures(Position, Move, Victim), Victims),
    promises(Position, Move, [Screen|Victims], Claim, Gain).

%! x_ray_attack(+Position, ?Move, -Piece, -Slider, -Screen)
%  Slider backs up Piece through Screen, which therefore cannot safely take it.
x_ray_attack(Position, Move, Piece, Slider, Screen) :-
    forcing_win(Position, Move, _Gain),
    lands(Position, Move, Piece, Next),
    Piece = piece(Side, _, _),
    Slider = piece(Side, _, _),
    attacks(Next, Screen, Piece),
    lined_up(Next, Slider, Screen, Piece),
    Screen \= piece(_, king, _).

suggest(Position, Move, clearance, Claim, Gain) :-
    clearance(Position, Move, _Piece, _Follower, _Square),
    promises(Position, Move, [], Claim, Gain).

%! clearance(+Position, ?Move, -Piece, -Follower, -Square)
%  Piece gains time to clear the way for Follower to Square.
clearance(Position, Move, Piece, Follower, Square) :-
    forcing_win(Position, Move, _Gain),
    \+ captures(Position, Move, _Victim),
    mover(Position, Move, Piece),
    main_line(Position, Move, Reply, _Net),
    once(sequel(Position, Move, Reply, Then, Plan)),
    ( Plan = check(Blow, _) ; Plan = mate(Blow) ),
    \+ captures(Then, Blow, _Taken),
    mover(Then, Blow, Follower),
    moves(Then, Blow, _Kind, _From, Square),
    stands(Position, Follower),
    (   Piece = piece(_, _, Square)
    ->  true
    ;   \+ controls(Position, Follower, Square),
        without(Position, Piece, Rest),
        controls(Rest, Follower, Square)
    ).
