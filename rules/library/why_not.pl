% The search behind a why-not. For each rule that could have given a failed goal it finds the try
% that gets furthest, and then looks into the conditions that failed in that try. Each condition
% runs on the machine as an ordinary goal. inference/explain/why_not puts the result into words.
%
% An attempt is attempt(Rule, Head, Outcomes), with these outcomes in the order of the body:
%
%     held(Place, Module, Goal)
%     failed(Place, Module, Goal, Called, Why)    Called is Goal as it was called, or [] if ground
%     unchecked(Place)                            it needs a value that is missing or not known
%     effect(Place)                               it would have an effect, so the try ends here
%     cut, not_tried, too_long
%
% The whole body has the Place 1, and the two sides of a construct at N have 2N and 2N + 1. A
% negative place stands for the negation of a condition. Why is one of:
%
%     rules(Attempts, Known)    Known has known(Position, Value) for an argument's one other value
%     deeper(Steps, Attempt)    the same predicate fails that many steps down its recursion
%     compared(Left, Right)     the values of the two sides
%     branches(Attempts)
%     called(Calls)             of call(Position, Context, Attempt), for what stopped a builtin
%     negated(Proofs)           of the goal that must not hold
%     guessed(Why)              later goals have given it values, and it fails for those too
%     circular, too_far, hidden
%
% A search is search(Mode, Row, Budget, Hidden, HasIndirect, GoalsLeft). In the mode first, a try
% ends at its first failure. In the mode every it goes on as if that goal had held, so that later
% goals say what the missing fact would have to be. Row is [] or row(Keys); for one row of many,
% nothing is guessed from the others. Budget is none or budget(ForOne, ForAll), in inferences.

:- module(why_not, ['$why_not'/3, '$packed_why_not'/8, '$candidate'/2, '$possible_answers'/2]).

'$why_not'(Module:Goal, Search, Outcome) :-
    as_called(Goal, Called),
    Outcome = failed(1, Module, Goal, Called, Why),
    diagnose(Goal, Module, Search, [], Why, _),
    '$condition'(_, 0).

'$packed_why_not'(Module, Goal, Mode, Keys, Hidden, HasIndirect, Goals, Kept) :-
    '$why_not'(Module:Goal, search(Mode, row(Keys), none, Hidden, HasIndirect, Goals), Outcome),
    '$keep_step'(Outcome, Kept).

as_called(Goal, Called) :- ( ground(Goal) -> Called = [] ; copy_term_nat(Goal, Called) ).


% Why a goal failed. Path has the goals above it. Cost is how many facts it would take to mend it,
% or 10000 if facts cannot. The goal gets the values of its cheapest mending, so that the missing
% facts of the goals beside it fit together.

diagnose(Left < Right, _, _, _, Why, 10000) :- !, compared(Left, Right, Why).
diagnose(Left > Right, _, _, _, Why, 10000) :- !, compared(Left, Right, Why).
diagnose(Left =< Right, _, _, _, Why, 10000) :- !, compared(Left, Right, Why).
diagnose(Left >= Right, _, _, _, Why, 10000) :- !, compared(Left, Right, Why).
diagnose(Left =:= Right, _, _, _, Why, 10000) :- !, compared(Left, Right, Why).
diagnose(Left =\= Right, _, _, _, Why, 10000) :- !, compared(Left, Right, Why).
diagnose(\+ Goal, Module, Search, _, Why, 10000) :- !, negated(Module:Goal, Search, Why).
diagnose(Goal, Module, Search, Path, Why, Cost) :-
    (   is_construct(Goal)
    ->  branches(Goal, 1, Module, Goal, Search, Attempts, []),
        mend(Attempts, Goal, Search, Path, Cost),
        Why = branches(Attempts)
    ;   '$route'(Module:Goal, Head, Way),
        Way \== builtin
    ->  own_goal(Head, Way, Search, Path, Why, Cost)
    ;   ( Goal = not(Negated) ; Goal = tnot(Negated) )
    ->  diagnose(\+ Negated, Module, Search, Path, Why, Cost)
    ;   library_goal(Goal, Module, Search, Path, Why, Cost)
    ).

compared(Left, Right, compared(LeftValue, RightValue)) :-
    value(Left, LeftValue),
    value(Right, RightValue).

value(Side, Value) :-
    (   ( number(Side) ; Side = date(_, _, _) )
    ->  Value = Side
    ;   catch(Value is Side, error(_, _), Value = Side)
    ).

negated(Goal, Search, negated(Proofs)) :-
    ( arg(1, Search, every) -> Most = 50 ; Most = 1 ),
    Firm = '$truth'('$record'(Goal, Proof), true),
    ( safely(findall(Proof, limit(Most, Firm), Proofs), Search) -> true ; Proofs = [] ).

is_construct((_, _)).
is_construct((_ ; _)).
is_construct('|'(_, _)).
is_construct((_ -> _)).
is_construct((_ *-> _)).
is_construct(Module:Goal) :- atom(Module), callable(Goal).

branches(Goal, Place, Module, Whole, Search, Tried, Rest) :-
    (   nonvar(Goal),
        ( Goal = (Either ; Or) ; Goal = '|'(Either, Or) ),
        \+ ( nonvar(Either), arrow(Either, _, _, _) )
    ->  First is 2 * Place,
        Second is First + 1,
        branches(Either, First, Module, Whole, Search, Tried, Middle),
        branches(Or, Second, Module, Whole, Search, Middle, Rest)
    ;   copy_term(Whole-Goal, Head-Body),
        best_try(Head, goal(Body, Place, Module), Search, Outcomes),
        Tried = [attempt(branch, Head, Outcomes)|Rest]
    ).

arrow((If -> Then), once(If), If, Then).
arrow((If *-> Then), If, If, Then).

mend(Attempts, Goal, Search, Path, Cost) :-
    cheapest(Attempts, Search, Path, 10000-_, Cost-Mended),
    ( Goal = Mended -> true ; true ).

cheapest([], _, _, Least, Least).
cheapest([attempt(_, Head, Outcomes)|Attempts], Search, Path, Least0, Least) :-
    look_into(Outcomes, Search, Path, 0, Cost),
    (   Least0 = Lowest-_,
        Cost > 0,
        Cost < Lowest
    ->  cheapest(Attempts, Search, Path, Cost-Head, Least)
    ;   cheapest(Attempts, Search, Path, Least0, Least)
    ).

look_into([], _, _, Cost, Cost).
look_into([Outcome|Outcomes], Search, Path, Cost0, Cost) :-
    (   Outcome = failed(_, Module, Goal, Called, Why)
    ->  (   ( Called == [] ; is_variant(Goal, Called) )
        ->  diagnose(Goal, Module, Search, Path, Why, Own)
        ;   Goal \= (\+ _),
            safely(\+ Module:Goal, Search)
        ->  copy_term(Goal, Guess),
            diagnose(Guess, Module, Search, Path, Inner, Needed),
            (   Needed < 100
            ->  Goal-Why-Own = Guess-guessed(Inner)-Needed
            ;   diagnose_copy(Called, Module, Search, Path, Why, Own)  % the guess is to blame
            )
        ;   diagnose_copy(Called, Module, Search, Path, Why, Own)
        ),
        Cost1 is Cost0 + Own
    ;   Cost1 = Cost0
    ),
    look_into(Outcomes, Search, Path, Cost1, Cost).

diagnose_copy(Goal, Module, Search, Path, Why, Cost) :-
    copy_term(Goal, Copy),
    diagnose(Copy, Module, Search, Path, Why, Cost).

is_variant(One, Other) :- '$variant_hash'(One, Hash), '$variant_hash'(Other, Hash).


% A goal of the program's own.

own_goal(Module:Goal, Way, Search, Path, Why, Cost) :-
    Search = search(_, _, _, Hidden, _, GoalsLeft),
    Left is GoalsLeft - 1,
    setarg(6, Search, Left),
    functor(Goal, Name, Arity),
    above(Path, Name, Arity, Same, 0, Depth),
    (   Hidden \== [],
        memberchk(Name/Arity, Hidden)
    ->  Why-Cost = hidden-10000
    ;   Same \== [],
        member(Above, Same),
        is_variant(Above, Goal)
    ->  Why-Cost = circular-10000
    ;   Same = [_],
        Way == clauses,
        safely(deepest_failure(Module:Goal, Steps, Deepest), Search)
    ->  one_goal(Module:Deepest, Search, [Goal|Path], Attempt, Cost),
        Why = deeper(Steps, Attempt)
    ;   findall(Rule, rule(Module:Goal, Search, Rule), Rules),
        (   Rules \== [],
            ( Left < 0 ; Depth >= 30 ; Same = [_, _, _|_] )
        ->  Why-Cost = too_far-10000
        ;   known(Rules, Module:Goal, Search, Known),
            try_rules(Rules, 30, Search, Attempts),
            mend(Attempts, Goal, Search, [Goal|Path], Least),
            ( Rules == [] -> Cost = 1 ; Cost is min(Least, 100) ),  % it can be a fact itself
            Why = rules(Attempts, Known)
        )
    ).

above([], _, _, [], Depth, Depth).
above([Goal|Path], Name, Arity, Same, Depth0, Depth) :-
    ( functor(Goal, Name, Arity) -> Same = [Goal|Rest] ; Same = Rest ),
    Depth1 is Depth0 + 1,
    above(Path, Name, Arity, Rest, Depth1, Depth).

rule(Module:Goal, search(_, _, _, _, HasIndirect, _), rule(Rule, Goal, goal(Body, 1, Home))) :-
    '$condition'(Outer, 0),
    (   '$clause'(Module:Goal, Body, Rule-_-_),
        Home = Module
    ;   HasIndirect == true,
        Goal =.. [Name|Arguments],
        length(Arguments, Arity),
        '$indirect_rules'(Module, Name, Arity, Rules),
        nth0(Number, Rules, rule(Arguments, Home, Body)),
        Rule = indirect(Number)
    ),
    '$condition'(_, Outer).

try_rules([], _, _, []).
try_rules([rule(Rule, Head, Body)|Rules], Room, Search, [attempt(Rule, Head, Outcomes)|Tried]) :-
    best_try(Head, Body, Search, Outcomes),
    (   ( Rules == [] ; Room =< 1 )
    ->  Tried = []
    ;   memberchk(cut, Outcomes)
    ->  Most is Room - 1,
        Cut = attempt(Later, Head, [not_tried]),
        findall(Cut, limit(Most, member(rule(Later, _, _), Rules)), Tried)
    ;   Less is Room - 1,
        try_rules(Rules, Less, Search, Tried)
    ).

% Looks into a goal that is known to fail, as the one condition of a body.
one_goal(Module:Goal, Search, Path, attempt(branch, Goal, Outcomes), Cost) :-
    as_called(Goal, Called),
    Outcomes = [failed(1, Module, Goal, Called, _)],
    look_into(Outcomes, Search, Path, 0, Cost).

% The values that a goal has in place of those that it was asked for. Rules are not run for each
% row.
known(Rules, Module:Goal, Search, Known) :-
    arg(2, Search, Row),
    (   ( Rules == [] ; Row == [] ),
        Goal =.. [_|Arguments],
        include_given(Arguments, [_, _|_]),
        \+ '$has_unknown'(Goal)
    ->  other_values(Arguments, 1, Module:Goal, Row, Search, Known)
    ;   Known = []
    ).

include_given([], []).
include_given([Argument|Arguments], Given) :-
    ( var(Argument) -> Given = More ; Given = [Argument|More] ),
    include_given(Arguments, More).

other_values([], _, _, _, _, []).
other_values([Given|Arguments], Position, Goal, Row, Search, Known) :-
    (   ( atomic(Given) -> true ; nonvar(Given), Given = date(_, _, _) ),
        \+ ( Row = row(Keys), memberchk(Given, Keys) ),
        safely(only_value(Goal, Position, Value), Search)
    ->  Known = [known(Position, Value)|More]
    ;   Known = More
    ),
    Next is Position + 1,
    other_values(Arguments, Next, Goal, Row, Search, More).

only_value(Module:Goal, Position, Value) :-
    freed(Goal, Position, Open, Free),
    copy_term(Open-Free, First-Value),
    once(Module:First),
    ground(Value),
    \+ ( Module:Open, Free \== Value ).

freed(Goal, Position, General, Value) :-
    Goal =.. [Name|Arguments],
    replaced(Position, Arguments, Value, Changed),
    General =.. [Name|Changed].

replaced(Position, [First|Rest], Value, [Kept|Changed]) :-
    (   Position =:= 1
    ->  Kept-Changed = Value-Rest
    ;   Kept = First,
        Next is Position - 1,
        replaced(Next, Rest, Value, Changed)
    ).


% A long recursion is followed once, and not tried anew at each level. The last call is usually the
% one that fails, and otherwise bisection finds the deepest that does.

deepest_failure(Module:Goal, Steps, Deepest) :-
    recursive_calls(Module:Goal, Calls),
    Calls = [_, _|_],
    Chain =.. [calls|Calls],
    functor(Chain, _, Length),
    ( fails_at(Length, Chain, Module) -> Steps = Length ; bisect(0, Length, Chain, Module, Steps) ),
    Steps > 1,
    arg(Steps, Chain, Deepest).

fails_at(Step, Chain, Module) :- arg(Step, Chain, Goal), \+ Module:Goal.

bisect(Failing, Holding, Chain, Module, Steps) :-
    Middle is (Failing + Holding) // 2,
    (   Middle =:= Failing
    ->  Steps = Failing
    ;   fails_at(Middle, Chain, Module)
    ->  bisect(Middle, Holding, Chain, Module, Steps)
    ;   bisect(Failing, Middle, Chain, Module, Steps)
    ).

recursive_calls(Module:Goal, Calls) :-
    functor(Goal, Name, Arity),
    functor(Next, Name, Arity),
    (   once(( clause(Module:Goal, Body), run_until(Body, Module, Next, Found) )),
        Found == true
    ->  Calls = [Next|Later],
        recursive_calls(Module:Next, Later)
    ;   Calls = []
    ).

run_until(Body, Module, Next, Found) :-
    (   Body = (First, Second)
    ->  run_until(First, Module, Next, Found),
        ( Found == true -> true ; run_until(Second, Module, Next, Found) )
    ;   Body = (If -> Then ; Else)
    ->  ( Module:If -> Branch = Then ; Branch = Else ),
        run_until(Branch, Module, Next, Found)
    ;   Body = Next
    ->  Found = true
    ;   Module:Body
    ).


% A builtin or a library predicate runs again with a watch on each goal that it is given. If its
% last call of those failed, that stopped it. In the mode every, it then runs as if that one had
% held.

library_goal(Goal, Module, Search, Path, called(Calls), Cost) :-
    Goal =.. [Name|Arguments],
    functor(Goal, _, Arity),
    (   '$goal_marks'(Module, Name, Arity, Marks)
    ->  watched_arguments(Arguments, Marks, 1, Module, Watched),
        Watching =.. [Name|Watched],
        obstacles(Module:Watching, Search, [], Obstacles)
    ;   Obstacles = []
    ),
    (   Obstacles = [stop(Position, [], _:Only)],
        arg(Position, Goal, Argument),
        subsumes_term(Only, Argument)
    ->  Only = Argument  % so that its mending is passed on
    ;   true
    ),
    ( Obstacles == [] -> Least = 10000 ; Least = 0 ),
    foldl(look_into_call(Search, Path), Obstacles, Calls, Least, Cost).

look_into_call(Search, Path, stop(Position, Context, Goal), Call, Cost0, Cost) :-
    Call = call(Position, Context, Attempt),
    one_goal(Goal, Search, Path, Attempt, Own),
    Cost is Cost0 + Own.

watched_arguments([], _, _, _, []).
watched_arguments([Argument|Arguments], [Mark|Marks], Position, Module, [Watched|More]) :-
    watched_argument(Mark, Argument, Position, Module, Watched),
    Next is Position + 1,
    watched_arguments(Arguments, Marks, Next, Module, More).

watched_argument(?, Argument, _, _, Argument).
watched_argument(goal, Argument, Position, Module, '$why_not':watch(Position, Module:Argument)).
watched_argument(^, Argument, Position, Outer, Watched) :-
    strip_module(Outer:Argument, Module, Plain),
    (   nonvar(Plain),
        Plain = Variables^Inner
    ->  Watched = Variables^Rest,
        watched_argument(^, Inner, Position, Module, Rest)
    ;   watched_argument(goal, Plain, Position, Module, Watched)
    ).

% The notes are global, since a lambda would copy them.
obstacles(Watching, Search, Assumed, Obstacles) :-
    duplicate_term(notes(none, [], Assumed), Notes),
    (   safely(\+ ( b_setval('$why_not', Notes), Watching ), Search),
        arg(1, Notes, Stop),
        Stop = stop(_, _, Goal)
    ->  Obstacles = [Stop|More],
        (   arg(1, Search, every),
            ground(Goal),
            length(Assumed, Count),
            Count < 9
        ->  obstacles(Watching, Search, [Goal|Assumed], More)
        ;   More = []
        )
    ;   Obstacles = []
    ).

watch(Position, Closure) :- watched(Position, Closure, []).
watch(Position, Closure, A) :- watched(Position, Closure, [A]).
watch(Position, Closure, A, B) :- watched(Position, Closure, [A, B]).
watch(Position, Closure, A, B, C) :- watched(Position, Closure, [A, B, C]).
watch(Position, Closure, A, B, C, D) :- watched(Position, Closure, [A, B, C, D]).
watch(Position, Closure, A, B, C, D, E) :- watched(Position, Closure, [A, B, C, D, E]).
watch(Position, Closure, A, B, C, D, E, F) :- watched(Position, Closure, [A, B, C, D, E, F]).
watch(Position, Closure, A, B, C, D, E, F, G) :- watched(Position, Closure, [A, B, C, D, E, F, G]).

% The context of a failure is the latest answer of another argument, such as the case of a forall/2.
watched(Position, Closure, Extra) :-
    strip_module(Closure, Module, Plain),
    Plain =.. Given,
    append(Given, Extra, All),
    Goal =.. All,
    b_getval('$why_not', Notes),
    Notes = notes(_, Latest, Assumed),
    (   Module:Goal
    *-> nb_setarg(1, Notes, none),
        setarg(2, Notes, held(Position, Module, Goal))
    ;   member(Other, Assumed),
        Other == Module:Goal
    ->  nb_setarg(1, Notes, none)
    ;   ( Latest = held(Earlier, _, _), Earlier \== Position -> Context = [Latest] ; Context = [] ),
        nb_setarg(1, Notes, stop(Position, Context, Module:Goal)),
        fail
    ).


% The best try of a body has the lowest score: the fewest failures, then the most that held, and
% then no missing fact that relates something to itself. The search ends at a try that none could
% beat.

best_try(Head, Body, Search, Outcomes) :-
    Best = best(1000000000000, _),
    (   arg(3, Search, none)
    ->  ( unbeatable(Head, Body, Search, Best, Outcomes) -> true ; kept(Best, Head, Outcomes) )
    ;   within_budget(unbeatable(Head, Body, Search, Best, Tried), Search, Ended)
    ->  ( Ended == found -> Outcomes = Tried ; Outcomes = [too_long|Kept], kept(Best, Head, Kept) )
    ;   kept(Best, Head, Outcomes)
    ).

kept(best(_, Try), Head, Outcomes) :- ( nonvar(Try) -> Try = Head-Outcomes ; Outcomes = [] ).

unbeatable(Head, goal(Goal, Place, Module), search(Mode, Row, Budget, _, _, _), Best, Outcomes) :-
    '$level'(Cut),
    Try = try(Mode, Row, Best, Cut, IsWhole, HasChosen),
    walk(Goal, Place, Module, [], Try, [], 0, Score, Outcomes),
    (   var(IsWhole),
        ( Score < 1500000 ; var(HasChosen) )
    ->  true
    ;   Best = best(Record, _),
        (   Score < Record
        ->  nb_setarg(1, Best, Score),
            nb_setarg(2, Best, Head-Outcomes)
        ;   true
        ),
        Budget \== none,
        memberchk(too_long, Outcomes),
        throw('$too_long')
    ).

% A failure adds a million to the score, and a goal that holds takes a little from it, more if none
% has failed yet. Assumed has the goals that failed or were passed over. In the Try, IsWhole gets
% the value false if another might do better, and the last argument true once a goal has had a
% choice.
walk(Goal, Place, Module, Pending, Try, Assumed, Score0, Score, Outcomes) :-
    (   var(Goal)
    ->  walk(call(Goal), Place, Module, Pending, Try, Assumed, Score0, Score, Outcomes)
    ;   Goal = (First, Second)
    ->  Left is 2 * Place,
        Right is Left + 1,
        Later = [goal(Second, Right, Module)|Pending],
        walk(First, Left, Module, Later, Try, Assumed, Score0, Score, Outcomes)
    ;   is_control(Goal)
    ->  control(Goal, Place, Module, Pending, Try, Assumed, Next, Outcomes, Rest),
        go_on(Next, Try, Assumed, Score0, Score, Rest)
    ;   ground(Goal)
    ->  outcome(Module:Goal, Result, _),
        ( Result == held -> !, Final = proved ; Final = Result ),
        after(Final, Goal, Place, Module, Pending, Try, Assumed, Score0, Score, Outcomes)
    ;   Try = try(_, _, _, _, _, true),
        result(Goal, Module, Try, Assumed, Result),
        after(Result, Goal, Place, Module, Pending, Try, Assumed, Score0, Score, Outcomes)
    ).

go_on([], _, _, Score, Score, []).
go_on([Next|Pending], Try, Assumed, Score0, Score, Outcomes) :-
    (   Next = goal(Goal, Place, Module)
    ->  walk(Goal, Place, Module, Pending, Try, Assumed, Score0, Score, Outcomes)
    ;   Next = decided(Result, Goal, Place, Module),
        after(Result, Goal, Place, Module, Pending, Try, Assumed, Score0, Score, Outcomes)
    ).

after(held, Goal, Place, Module, Pending, Try, Assumed, Score0, Score, Outcomes) :-
    ( ground(Goal) -> Now = Goal ; copy_term_nat(Goal, Now) ),  % it may not hold for later values
    after(proved, Now, Place, Module, Pending, Try, Assumed, Score0, Score, Outcomes).
after(proved, Goal, Place, Module, Pending, Try, Assumed, Score0, Score, [Outcome|Outcomes]) :-
    Outcome = held(Place, Module, Goal),
    ( Assumed == [] -> Score1 is Score0 - 4 ; Score1 is Score0 - 2 ),
    go_on(Pending, Try, Assumed, Score1, Score, Outcomes).
after(failed, Goal, Place, Module, Pending, Try, Assumed, Score0, Score, [Outcome|Outcomes]) :-
    Try = try(Mode, _, best(Record, _), _, IsWhole, HasChosen),
    Score0 + 500000 < Record,
    (   is_reflexive(Goal)
    ->  Score1 is Score0 + 1000001,
        IsWhole = false
    ;   Score1 is Score0 + 1000000
    ),
    as_called(Goal, Called),
    Outcome = failed(Place, Module, Goal, Called, _),
    (   Mode == first,
        Pending \== []
    ->  Score-Outcomes-IsWhole = Score1-[]-false
    ;   ( Pending \== [], HasChosen == true -> IsWhole = false ; true ),
        go_on(Pending, Try, [Goal|Assumed], Score1, Score, Outcomes)
    ).
after(unchecked, Goal, Place, _, Pending, Try, Assumed, Score0, Score, [Outcome|Outcomes]) :-
    Outcome = unchecked(Place),
    arg(5, Try, false),
    go_on(Pending, Try, [Goal|Assumed], Score0, Score, Outcomes).
after(effect, _, Place, _, _, try(_, _, _, _, false, _), _, Score0, Score, [effect(Place)]) :-
    Score is max(Score0, 1000000).
after(too_long, _, _, _, _, try(_, _, _, _, false, _), _, Score0, Score, [too_long]) :-
    Score is max(Score0, 1000000) + 1000.

is_reflexive(Goal) :-
    Goal =.. [Name, One, Other],
    atom(One),
    One == Other,
    \+ memberchk(Name, [\==, \=, dif]).

is_control(true).
is_control(!).
is_control(Module:Goal) :- atom(Module), callable(Goal).
is_control((Either ; _)) :- nonvar(Either), arrow(Either, _, _, _).
is_control((_ -> _)).
is_control((_ *-> _)).

% A construct gives the goals that take its place. A cut counts only where the real run met it.
control(true, _, _, Pending, _, _, Pending, Outcomes, Outcomes).
control(!, _, _, Pending, Try, Assumed, Pending, Outcomes, Rest) :-
    Try = try(_, _, Best, Cut, IsWhole, _),
    (   Assumed == []
    ->  '$cut'(Cut),
        nb_setarg(1, Best, 1000000000000),
        Outcomes = [cut|Rest]
    ;   Outcomes-IsWhole = Rest-false
    ).
control(Module:Goal, Place, _, Pending, _, _, [goal(Goal, Place, Module)|Pending], Rest, Rest).
control((Either ; Else), Place, Module, Pending, Try, Assumed, Next, Rest, Rest) :-
    Left is 2 * Place,
    Right is Left + 1,
    conditional(Either, Left, goal(Else, Right, Module), Pending, Try, Assumed, Next).
control((If -> Then), Place, Module, Pending, Try, Assumed, Next, Rest, Rest) :-
    conditional((If -> Then), Place, goal(fail, 0, Module), Pending, Try, Assumed, Next).
control((If *-> Then), Place, Module, Pending, Try, Assumed, Next, Rest, Rest) :-
    conditional((If *-> Then), Place, goal(fail, 0, Module), Pending, Try, Assumed, Next).

% Where the branch that is taken cannot give the result and the other could, the condition is to
% blame.
conditional(Arrow, Place, Otherwise, Pending, Try, Assumed, Next) :-
    arrow(Arrow, Test, If, Then),
    Try = try(_, _, _, _, _, true),
    Otherwise = goal(Else, _, Module),
    IfPlace is 2 * Place,
    ThenPlace is IfPlace + 1,
    Denied is -IfPlace,
    Onward = goal(Then, ThenPlace, Module),
    copy_term_nat(If, Asked),
    result(Test, Module, Try, Assumed, Result),
    (   Result == held
    ->  (   is_hopeless(Then),
            \+ is_hopeless(Else)
        ->  Next = [decided(failed, \+ Asked, Denied, Module), Otherwise|Pending]
        ;   Next = [decided(held, If, IfPlace, Module), Onward|Pending]
        )
    ;   Result == failed
    ->  (   is_hopeless(Else),
            \+ is_hopeless(Then)
        ->  Next = [decided(failed, If, IfPlace, Module), Onward|Pending]
        ;   Next = [decided(held, \+ Asked, Denied, Module), Otherwise|Pending]
        )
    ;   Next = [decided(Result, If-Then-Else, IfPlace, Module)|Pending]
    ).

is_hopeless(Goal) :- var(Goal), !, fail.
is_hopeless(fail).
is_hopeless(false).
is_hopeless(Left = Right) :- Left \= Right.
is_hopeless((First, _)) :- is_hopeless(First).
is_hopeless((_ -> Then ; Else)) :- is_hopeless(Then), is_hopeless(Else).

% A goal that needs a missing value may guess at it, if it is one that gives values.
result(Goal, Module, try(_, Row, _, _, _, _), Assumed, Result) :-
    (   Assumed = [_|_],
        term_variables(Assumed, Missing),
        Missing = [_|_],
        term_variables(Goal, Own),
        member(Variable, Own),
        member(Other, Missing),
        Variable == Other
    ->  (   Row == [],
            gives_values(Module:Goal)
        ->  outcome(limit(1000, Module:Goal), Result)
        ;   Result = unchecked
        )
    ;   firm_outcome(Module:Goal, Result)
    ).

% The values that a goal gives for only some fillings of a blank are not known either.
firm_outcome(Goal, Result) :-
    Doubt = doubt(_),
    (   outcome(Goal, Result, Condition),
        ( Condition == 0 -> true ; nb_setarg(1, Doubt, Condition), fail )
    ;   Doubt = doubt(Condition),
        nonvar(Condition),
        '$vague'(Goal, Condition),
        Result = unchecked
    ).

gives_values(_:Goal) :- var(Goal), !, fail.
gives_values(_:(_ = _)) :- !.
gives_values(_:member(_, _)) :- !.
gives_values(Module:(Either ; Or)) :- !, gives_values(Module:Either), gives_values(Module:Or).
gives_values(Module:(First, Second)) :- !, gives_values(Module:First), gives_values(Module:Second).
gives_values(Goal) :-
    catch('$route'(Goal, Module:Head, Way), error(_, _), fail),
    Way \== builtin,
    functor(Head, Name, Arity),
    '$inputs'(Module, Name, Arity, Positions),
    \+ ( member(Position, Positions), arg(Position, Head, Input), var(Input) ).

% What follows does not rest on any unknown value that the goal met, as with '$truth'/2.
outcome(Goal, Result) :- outcome(Goal, Result, _).

outcome(Goal, Result, Own) :-
    '$condition'(Outer, 0),
    (   catch(Goal, Ball, true)
    *-> '$condition'(Own, Outer),
        (   nonvar(Ball)
        ->  interrupted(Ball, Result)
        ;   Own == 0,
            \+ '$has_unknown'(Goal)
        ->  Result = held
        ;   Result = unchecked
        )
    ;   '$condition'(_, Outer),
        Result-Own = failed-0
    ).

interrupted(Ball, Result) :-
    (   Ball = error(resource_error(_), _)
    ->  throw(Ball)
    ;   Ball == '$too_long'
    ->  Result = too_long
    ;   Ball = error(has_effect, _)
    ->  Result = effect
    ;   Result = unchecked
    ).

% Goal holds, with no error or effect, and within the budget.
safely(Goal, Search) :-
    (   arg(3, Search, none)
    ->  once(outcome(Goal, Result))
    ;   within_budget(outcome(Goal, Result), Search, found)
    ),
    Result == held.

within_budget(Goal, search(_, _, budget(ForOne, ForAll), _, _, _), Ended) :-
    '$inferences'(Spent),
    Allowed is min(ForOne, ForAll - Spent),
    Arm = '$set_alarm'(inferences, Allowed, '$too_long', Alarm),
    catch(
        setup_call_cleanup(Arm, ( Goal -> Ended = found ), '$clear_alarm'(Alarm)),
        '$too_long',
        Ended = too_long
    ).


% '$candidate'(Goal, Subjects) gives the cases that a count of Goal has to choose from. It runs Goal
% only until that names someone, and past the first condition that is about one of the Subjects.

'$candidate'(Module:Goal, Subjects) :-
    term_variables(Goal, Who),
    opening([Goal], Module, Who-Subjects, 2).

opening([], _, _, _).
opening([Goal|Later], Module, Who-Subjects, Levels) :-
    (   Goal = (First, Second)
    ->  opening([First, Second|Later], Module, Who-Subjects, Levels)
    ;   (   Levels > 0,
            \+ ground(Goal),
            '$route'(Module:Goal, Owner:Head, Way),
            memberchk(Way, [clauses, watched, tabled])
        ->  clause(Owner:Head, Body),
            Fewer is Levels - 1,
            opening([Body], Owner, Who-Subjects, Fewer)
        ;   Module:Goal
        ),
        (   \+ \+ ( member(One, Who), nonvar(One) ),
            ( is_about(Goal, Subjects) ; \+ is_about(Later, Subjects) )
        ->  true
        ;   opening(Later, Module, Who-Subjects, Levels)
        )
    ).

is_about(Goal, Subjects) :- sub_term(Part, Goal), atomic(Part), memberchk(Part, Subjects), !.


% '$possible_answers'(Goal, Conditions-Answers) gives, in order, the answers that Goal has for some
% values of the blanks, or none if they are many or their values are not known.

'$possible_answers'(Module:Goal, Conditions-Answers) :-
    findall(Truth-Goal, limit(1000, '$truth'(Module:Goal, Truth)), Found),
    findall(Condition, member(unknown(Condition)-_, Found), Conditions),
    pairs_values(Found, Goals),
    ( ( length(Goals, 1000) ; '$has_unknown'(Goals) ) -> Answers = [] ; sort(Goals, Answers) ).
