% Hindsight: the name of a blow that the search has shown to win material.
%
% The other tactical rules must foresee a gain, and look two moves ahead at most. A
% review already has the line, so these rules are told which pieces fall in it, and
% need only recognise the shape. They suggest nothing.

%! in_hindsight(+Position, +Move, +Fallen, -Idea, -Subject)
%  Move is an Idea. Fallen lists the enemy pieces that are taken after it, and the
%  pawn that promotes. Subject is there for the words.

% @reason Piece forks First and Second.
in_hindsight(Position, Move, Fallen, fork, Piece-First-Second) :-
    lands(Position, Move, Piece, Next),
    threatens(Next, Piece, First),
    threatens(Next, Piece, Second),
    outranks(First, Second),
    once(( member(Target, [First, Second]), memberchk(Target, Fallen) )).
% @reason Piece skewers Front: when it steps aside, Back falls.
in_hindsight(Position, Move, Fallen, skewer, Piece-Front-Back) :-
    lands(Position, Move, Piece, Next),
    threatens(Next, Piece, Front),
    lined_up(Next, Piece, Front, Back),
    memberchk(Back, Fallen),
    ours(Next, Back),
    outranks(Front, Back).
% @reason Piece pins Front to Back, and wins it.
in_hindsight(Position, Move, Fallen, pin, Piece-Front-Back) :-
    lands(Position, Move, Piece, Next),
    member(Front, Fallen),
    pinned(Next, Front, Piece, Back).
% @reason Piece steps out of the way, and Slider attacks Target.
in_hindsight(Position, Move, Fallen, discovered_attack, Piece-Slider-Target) :-
    uncovers(Position, Move, Piece, Slider, Target),
    memberchk(Target, Fallen).
% @reason Piece leaves Target no good square to go to.
in_hindsight(Position, Move, Fallen, trapped_piece, Piece-Target) :-
    lands(Position, Move, Piece, Next),
    \+ in_check(Next),
    member(Target, Fallen),
    Target \= piece(_, pawn, _),
    once(( fresh_threat(Position, Next, Piece, Target) ; attacks(Next, Target, Piece) )),
    safe(Position, Move),
    \+ ( mover(Next, Flight, Target), safe(Next, Flight) ).
% @reason Piece takes Defender, which guarded Ward.
in_hindsight(Position, Move, Fallen, capturing_defender, Piece-Defender-Ward) :-
    captures(Position, Move, Defender),
    guards(Position, Defender, Ward),
    memberchk(Ward, Fallen),
    mover(Position, Move, Piece),
    once(( attacks(Position, Attacker, Ward), Attacker \== Piece )).
% @reason Pawn runs on, and cannot be kept from promoting.
in_hindsight(Position, Move, Fallen, advanced_pawn, Pawn) :-
    Pawn = piece(_, pawn, _),
    mover(Position, Move, Pawn),
    memberchk(Pawn, Fallen),
    \+ promotes(Position, Move, _Kind).
% @reason Piece attacks Target, which cannot be held.
in_hindsight(Position, Move, Fallen, winning_attack, Piece-Target) :-
    lands(Position, Move, Piece, Next),
    mover(Position, Move, Before),
    member(Target, Fallen),
    attacks(Next, Piece, Target),
    \+ attacks(Position, Before, Target),
    \+ ( captures(Position, Move, _Victim), can_be_taken(Position, Move) ).

idea(winning_attack).
