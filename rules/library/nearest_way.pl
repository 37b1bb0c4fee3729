% The way through a recursion that comes nearest to holding, for a why-not. That is a proof in which
% every fact is there, and as few comparisons and negations as possible are waived.
%
% The search is Earley deduction, breadth first: each variant of a call is opened once, and the
% rules that wait for it go on with each of its answers. It works in rounds, of no waiver, then of
% one, and so on. The answers that need no waiver come from running the call itself, so whatever is
% said to hold does hold, and whatever is said to fail does fail.
%
% An item is item(Call, Before, Own, Attempt, Pending), a rule that is tried for the Call with that
% key. Before conditions were waived on the way to the call, and Own within it. The Attempt is as in
% why_not.pl, with the latest outcome first, and Pending has the conditions that are left.
%
% A chart is chart(Opened, Search, Table, Calls). Opened has Module:Name/Arity for the predicates
% whose rules are entered, and Calls the goals opened so far, the latest first. The Table maps the
% key of a call to call(Held, Near, Waiting), and that of a near answer to its attempt.

:- module(nearest_way, ['$nearest_way'/5]).

most_waived(3).
most_links(12).  % that are shown in a row

% The first Result is reached(Calls), with Goal-HasAnswers for the calls that the Rule leads to as
% things are. The second, if there is one, is the attempt that comes nearest.
'$nearest_way'(Module:Goal, Rule, Opened, Search, Result) :-
    findall(Item, first_item(Module:Goal, Rule, top, 0, Item), Items),
    '$variant_hash'(Module:Goal, Key),
    list_to_assoc([Key-call([], [], [])], Table),  % so that no way goes through the goal itself
    Chart = chart(Opened, Search, Table, []),
    round(Items, [], 0, Chart, [], Later, Found),
    (   arg(4, Chart, Latest),
        reverse(Latest, Calls),
        Result = reached(Calls)
    ;   later_rounds(Found, Later, 1, Chart, Attempt),
        written_out(Attempt, Chart, Result)
    ).

first_item(Module:Goal, Rule, Call, Before, Item) :-
    '$clause'(Module:Goal, Body, Rule-_-_),
    Body \== true,
    Item = item(Call, Before, 0, attempt(Rule, Goal, []), [goal(Body, 1, Module)]).

later_rounds(Found, Items, Waived, Chart, Attempt) :-
    (   Found \== none
    ->  Attempt = Found
    ;   most_waived(Most),
        Waived =< Most,
        round([], Items, Waived, Chart, [], Later, Next),
        More is Waived + 1,
        later_rounds(Next, Later, More, Chart, Attempt)
    ).

% The queue is Front and the reverse of Back. Items with more waivers are put off until Later.
round([], Back, Waived, Chart, Later0, Later, Found) :-
    (   Back == []
    ->  Later-Found = Later0-none
    ;   reverse(Back, Front),
        round(Front, [], Waived, Chart, Later0, Later, Found)
    ).
round([Item|Front], Back, Waived, Chart, Later0, Later, Found) :-
    Item = item(Call, Before, Own, Attempt, Pending),
    (   Before + Own > Waived
    ->  round(Front, Back, Waived, Chart, [Item|Later0], Later, Found)
    ;   Call-Pending == top-[],
        Own > 0
    ->  Later-Found = []-Attempt
    ;   advance(Pending, Item, Chart, New),
        foldl(pushed, New, Back, Longer),
        round(Front, Longer, Waived, Chart, Later0, Later, Found)
    ).

pushed(Item, Items, [Item|Items]).

% New has the items that follow from one.
advance([], item(Call, _, Own, Attempt, _), Chart, New) :-
    ( Own > 0, near_answer(Call, Own, Attempt, Chart, New) -> true ; New = [] ).
advance([goal(Goal, Place, Module)|Pending], item(Call, Before, Own, Attempt, _), Chart, New) :-
    Rest = item(Call, Before, Own, Attempt, Pending),
    Left is 2 * Place,
    Right is Left + 1,
    (   var(Goal)
    ->  New = []
    ;   Goal = (First, Second)
    ->  Both = [goal(First, Left, Module), goal(Second, Right, Module)|Pending],
        advance(Both, Rest, Chart, New)
    ;   Goal = (Either ; Or),
        \+ '$why_not':is_control(Goal)
    ->  Branch = item(Call, Before, Own, Attempt, [goal(Side, At, Module)|Pending]),
        findall(Branch, member(Side-At, [Either-Left, Or-Right]), New)
    ;   is_opened(Module:Goal, Chart, Head)
    ->  wait_for(Head, waiting(Head, Place, Rest), Chart, New)
    ;   findall(Next, past_condition(Goal, Place, Module, Rest, Next), New)
    ).

is_opened(Goal, chart(Opened, _, _, _), Module:Head) :-
    catch('$route'(Goal, Module:Head, _), error(_, _), fail),
    functor(Head, Name, Arity),
    memberchk(Module:Name/Arity, Opened),
    \+ ( compound(Head), arg(_, Head, Argument), compound(Argument), Argument \= date(_, _, _) ).

past_condition(Goal, Place, Module, Item, Next) :-
    '$why_not':outcome(Module:Goal, Result),
    (   Result == held
    ->  copy_term_nat(Goal, Now),
        with_outcome(held(Place, Module, Now), 0, Item, Next)
    ;   Result == failed,
        may_be_waived(Goal),
        copy_term_nat(Goal, Now),
        with_outcome(waived(Place, Module, Now), 1, Item, Next)
    ).

may_be_waived(_ < _).
may_be_waived(_ > _).
may_be_waived(_ =< _).
may_be_waived(_ >= _).
may_be_waived(\+ Goal) :- Goal \= (_ = _), Goal \= (_ == _).
may_be_waived(not(Goal)) :- may_be_waived(\+ Goal).
may_be_waived(tnot(_)).

with_outcome(Outcome, Waived, item(Call, Before, Own, attempt(Rule, Head, Done), Pending), Next) :-
    Sum is Own + Waived,
    Next = item(Call, Before, Sum, attempt(Rule, Head, [Outcome|Done]), Pending).

% A rule goes on with the answers that a call has so far, and waits for more.
wait_for(Goal, Waiting, Chart, New) :-
    '$variant_hash'(Goal, Key),
    Chart = chart(_, _, Table, Calls),
    (   get_assoc(Key, Table, Entry)
    ->  Started = []
    ;   findall(held(Goal), '$why_not':outcome(Goal, held), Answers),
        sort(Answers, Firm),
        Entry = call(Firm, [], []),
        remember(Key, Entry, Chart),
        ( Firm == [] -> HasAnswers = false ; HasAnswers = true ),
        Goal = _:Plain,
        setarg(4, Chart, [Plain-HasAnswers|Calls]),
        Waiting = waiting(_, _, item(_, Before, Own, _, _)),
        Waived is Before + Own,
        findall(Item, first_item(Goal, _, Key-Goal, Waived, Item), Started)
    ),
    Entry = call(Held, Near, Others),
    setarg(3, Entry, [Waiting|Others]),
    Either = ( member(Answer, Held) ; member(Answer, Near) ),
    findall(Next, ( Either, resumed(Waiting, Answer, Next) ), New, Started).

resumed(waiting(Module:Goal, Place, Item), held(Module:Goal), Next) :-
    with_outcome(held(Place, Module, Goal), 0, Item, Next).
resumed(waiting(Module:Goal, Place, Item), near(Module:Goal, Waived, Key), Next) :-
    with_outcome(near(Place, Module, Goal, Key), Waived, Item, Next).

% Only the first way to an answer is kept, and only if the answer does not hold as things are.
near_answer(Call-(Module:Goal), Waived, Attempt, Chart, New) :-
    without_best_values(Module:Goal, General),
    '$variant_hash'(Call-General, Key),
    arg(3, Chart, Table),
    \+ get_assoc(Key, Table, _),
    get_assoc(Call, Table, Entry),
    Entry = call(Held, Near, Waiting),
    (   ( Held == [] ; '$why_not':outcome(\+ Module:General, held) )
    ->  Answer = near(Module:Goal, Waived, Key),
        setarg(2, Entry, [Answer|Near]),
        reverse(Waiting, InOrder),
        findall(Next, ( member(One, InOrder), resumed(One, Answer, Next) ), New)
    ;   New = []
    ),
    remember(Key, Attempt, Chart).

without_best_values(Module:Goal, General) :-
    (   '$route'(Module:Goal, _, best),
        Goal =.. [Name|Arguments],
        length(Arguments, Arity),
        '$table_modes'(Module, Name, Arity, Modes)
    ->  maplist(kept_if_index, Modes, Arguments, Kept),
        General =.. [Name|Kept]
    ;   General = Goal
    ).

kept_if_index(Mode, Argument, Kept) :- ( Mode == index -> Kept = Argument ; true ).

remember(Key, Value, Chart) :-
    arg(3, Chart, Table),
    put_assoc(Key, Table, Value, Larger),
    setarg(3, Chart, Larger).


% The attempt as why_not.pl would give it. A goal that nearly holds has the reason nearest(Attempt).

written_out(attempt(Rule, Head, Latest), Chart, attempt(Rule, Head, Outcomes)) :-
    reverse(Latest, InOrder),
    maplist(outcome_written_out(Chart), InOrder, Outcomes).

outcome_written_out(_, held(Place, Module, Goal), held(Place, Module, Goal)).
outcome_written_out(Chart, waived(Place, Module, Goal), failed(Place, Module, Goal, Called, Why)) :-
    arg(2, Chart, Search),
    once('$why_not'(Module:Goal, Search, failed(_, _, _, Called, Why))).
outcome_written_out(Chart, near(Place, Module, Goal, Key), failed(Place, Module, Goal, [], Why)) :-
    arg(3, Chart, Table),
    last_link(near(1, Module, Goal, Key), Table, 0, Steps, Last),
    most_links(Most),
    (   Steps > Most
    ->  outcome_written_out(Chart, Last, Outcome),
        arg(3, Last, Deepest),
        Why = deeper(Steps, attempt(branch, Deepest, [Outcome]))
    ;   get_assoc(Key, Table, Attempt),
        written_out(Attempt, Chart, Written),
        Why = nearest(Written)
    ).

% Last is as many Steps down as each rule fails only by the next.
last_link(Link, Table, Steps0, Steps, Last) :-
    arg(4, Link, Key),
    get_assoc(Key, Table, attempt(_, _, Outcomes)),
    (   exclude(has_held, Outcomes, [near(_, Module, Goal, Next)])
    ->  Steps1 is Steps0 + 1,
        last_link(near(1, Module, Goal, Next), Table, Steps1, Steps, Last)
    ;   Steps-Last = Steps0-Link
    ).

has_held(held(_, _, _)).
