% The master hears every suggestion and caution, picks a mode and ranks the moves.
%
% Any rule file, a user's too, adds to two predicates:
%
%     suggest(Position, Move, Idea, Claim, Gain)
%     caution(Position, Move, Idea, Cost)
%
% A claim is mates(Moves), wins(Piece), wins_one_of(Pieces), promotes(Pawn), saves(Piece),
% draws or positional. The search checks it afterwards; no suggestion sees a search's result.

%! suggest(+Position, ?Move, ?Idea, -Claim, -Gain)
%  Idea speaks for Move, by Gain centipawns.
:- dynamic suggest/5.

%! caution(+Position, ?Move, ?Idea, -Cost)
%  Idea speaks against Move, by Cost centipawns.
:- dynamic caution/4.

%! disabled(?Idea)
%  Idea is switched off.
:- dynamic disabled/1.

%! disable(+Idea)
%  Idea is dropped from all suggestions and cautions.
disable(Idea) :-
    assertz(disabled(Idea)).

%! idea(?Idea)
%  Idea can be disabled, though it stands in no rule's head: a rule works it out.
:- dynamic idea/1.

%! heard(?Position, ?Move, ?Idea, ?Claim, ?Gain)
%  Idea has spoken for Move, by Gain centipawns.
:- dynamic heard/5.

%! warned(?Position, ?Move, ?Idea, ?Cost)
%  Idea has spoken against Move, by Cost centipawns.
:- dynamic warned/4.

%! remember(+Facts)
%  Facts are what the rules had to say. Each rule is asked on its own, so that one
%  that fails does not silence the others.
remember(Facts) :-
    forall(member(Fact, Facts), assertz(Fact)).

%! forget_positions
%  Nothing is known of any position.
forget_positions :-
    retractall(heard(_, _, _, _, _)),
    retractall(warned(_, _, _, _)),
    forget_comparisons,
    abolish_all_tables.

%! among(?Move, +Moves)
%  Move is one that a rule is asked about. Moves is a list, or the atom any.
among(_Move, any).
among(Move, Moves) :-
    member(Move, Moves).

%! ranking(+Position, +Mode, -Ranked)
%  Ranked is the moves that the pieces put forward, as Merit-Move pairs, best first. Of two
%  equal moves, the more central one comes first.
ranking(Position, Mode, Ranked) :-
    findall(rated(Merit, Steps, Move),
            ( puts_forward(Position, _Piece, Move),
              move_merit(Position, Mode, Move, Merit),
              centralises(Position, Move, Steps)
            ),
            Rated),
    msort(Rated, WorstFirst),
    reverse(WorstFirst, BestFirst),
    findall(Merit-Move, member(rated(Merit, _, Move), BestFirst), Ranked).

%! move_merit(+Position, +Mode, +Move, -Merit)
%  All in all, Move is worth Merit.
%  Hope alone never puts a sacrifice ahead of the best sound move.
move_merit(Position, Mode, Move, Merit) :-
    own_merit(Position, Mode, Move, Own),
    (   heard(Position, Move, speculation, _Claim, Hope),
        \+ ( sound_merit(Position, Mode, Better), Better > Own ),
        aggregate_all(max(Sound), sound_merit(Position, Mode, Sound), Best)
    ->  Merit is max(Best - 1, Own - Hope)
    ;   Merit = Own
    ).

%! sound_merit(+Position, +Mode, -Merit)
%  A move that is no speculation is worth Merit.
sound_merit(Position, Mode, Merit) :-
    puts_forward(Position, _Piece, Move),
    \+ heard(Position, Move, speculation, _Claim, _Gain),
    own_merit(Position, Mode, Move, Merit).

%! own_merit(+Position, +Mode, +Move, -Merit)
%  By its own ideas and cautions, Move is worth Merit.
%  A combination that starts with check gets a little more, as the count of it is surest.
own_merit(Position, Mode, Move, Merit) :-
    findall(for(Idea, Claim, Gain), heard(Position, Move, Idea, Claim, Gain), Gains),
    findall(Idea-Cost, warned(Position, Move, Idea, Cost), Costs),
    merit(Mode, Gains, Costs, Sum),
    (   checks(Position, Move),
        combination(Position, Move, _Gain)
    ->  Merit is Sum + 50
    ;   Merit = Sum
    ).

%! merit(+Mode, +Gains, +Costs, -Merit)
%  Merit is what Gains are worth together, less Costs.
%  Tactics in one move all win the same material, so only the greatest counts. Quiet
%  ideas add up: the best in full, the others by half. Nothing adds to a mate.
merit(Mode, Gains, Costs, Merit) :-
    findall(Gain, (member(for(_, Claim, Gain), Gains), is_tactical(Claim)), Tactics),
    max_list([0|Tactics], Won),
    findall(Weighed,
            ( member(for(Idea, Claim, Gain), Gains),
              \+ is_tactical(Claim),
              \+ mating(Won),
              weighed(Mode, Idea, Gain, Weighed)
            ),
            Others),
    max_list([0|Others], Best),
    sum_list(Others, Total),
    aggregate_all(sum(Cost), member(_-Cost, Costs), Price),
    Merit is Won + Best + (Total - Best) // 2 - Price.

%! is_tactical(+Claim)
%  Claim is of mate or of a gain in material.
is_tactical(Claim) :-
    compound(Claim),
    Claim \= saves(_).

%! weighed(+Mode, +Idea, +Gain, -Weighed)
%  In Mode, a Gain by Idea counts as Weighed. Development matters most in the opening.
%  A rescue counts for little, since every move that fails to make it is cautioned.
weighed(Mode, Idea, Gain, Weighed) :-
    (   Mode \== opening,
        memberchk(Idea, [development, centre])
    ->  Weighed is Gain // 2
    ;   memberchk(Idea, [save_piece, defensive_move])
    ->  Weighed is min(Gain // 10, 30)
    ;   Weighed = Gain
    ).

%! centralises(+Position, ?Move, -Steps)
%  Move goes Steps steps towards the centre.
centralises(Position, Move, Steps) :-
    moves(Position, Move, _Kind, From, To),
    inwards(From, To, Steps).

%! last_resort(+Position, -Move)
%  With no idea to follow and no search to ask, Move risks least on its own square.
last_resort(Position, Move) :-
    findall(rated(Gain, Steps, Legal),
            ( exchange(Position, Legal, Gain),
              centralises(Position, Legal, Steps)
            ),
            Rated),
    msort(Rated, WorstFirst),
    last(WorstFirst, rated(_, _, Move)).
