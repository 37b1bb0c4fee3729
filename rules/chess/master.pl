% The master hears every suggestion and caution, picks a mode and ranks the moves.
%
% Any rule file, a user's too, adds to two predicates:
%
%     suggest(Position, Move, Idea, Claim, Gain)
%     caution(Position, Move, Idea, Cost)
%
% A claim is mates(Moves), wins(Piece), wins_one_of(Pieces), saves(Piece) or
% positional. The search checks it afterwards; no rule ever sees a search's result.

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
move_merit(Position, Mode, Move, Merit) :-
    findall(Idea-Gain, heard(Position, Move, Idea, _, Gain), Gains),
    findall(Idea-Cost, warned(Position, Move, Idea, Cost), Costs),
    merit(Mode, Gains, Costs, Merit).

%! merit(+Mode, +Gains, +Costs, -Merit)
%  Merit is the best of Gains and half of the others, less Costs. Two ideas in one
%  move are better than one, but the opponent can seldom be made to pay for both.
merit(Mode, Gains, Costs, Merit) :-
    findall(Weighed,
            ( member(Idea-Gain, Gains),
              weighed(Mode, Idea, Gain, Weighed)
            ),
            All),
    max_list([0|All], Best),
    sum_list(All, Total),
    aggregate_all(sum(Cost), member(_-Cost, Costs), Price),
    Merit is Best + (Total - Best) // 2 - Price.

%! weighed(+Mode, +Idea, +Gain, -Weighed)
%  In Mode, a Gain by Idea counts as Weighed. Development matters most in the opening.
weighed(Mode, Idea, Gain, Weighed) :-
    (   Mode \== opening,
        memberchk(Idea, [development, centre])
    ->  Weighed is Gain // 2
    ;   Weighed = Gain
    ).

%! centralises(+Position, ?Move, -Steps)
%  Move goes Steps steps towards the centre.
centralises(Position, Move, Steps) :-
    moves(Position, Move, _Kind, From, To),
    centrality(From, Before),
    centrality(To, After),
    Steps is After - Before.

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
