% Choosing among the answers of a goal, and putting them in order.

:- module(solution_sequences, [
    limit/2, offset/2, call_nth/2, distinct/1, distinct/2, order_by/2, group_by/4,
    findnsols/4, findnsols/5
]).

:- meta_predicate
    limit(+, 0), offset(+, 0), call_nth(0, ?), distinct(0), distinct(?, 0), order_by(+, 0),
    group_by(?, ?, 0, -), findnsols(+, ?, 0, -), findnsols(+, ?, 0, -, ?).

%! limit(+Count, :Goal)
%  Goal holds, and only its first Count answers count.
limit(Count, Goal) :-
    (   Count == infinite
    ->  Goal
    ;   Count > 0,
        numbered(Goal, Number),
        ( Number =:= Count -> ! ; true )
    ).

%! offset(+Count, :Goal)
%  Goal holds, and its first Count answers are skipped.
offset(Count, Goal) :-
    (   Count >= 0
    ->  numbered(Goal, Number),
        Number > Count
    ;   domain_error(not_less_than_zero, Count)
    ).

%! call_nth(:Goal, ?Number)
%  Goal holds, and this is its answer Number.
call_nth(Goal, Number) :-
    (   var(Number)
    ->  numbered(Goal, Number)
    ;   must_be(integer, Number),
        ( Number < 1 -> domain_error(not_less_than_one, Number) ; true ),
        once(numbered(Goal, Number))
    ).

numbered(Goal, Number) :-
    duplicate_term(seen(0), Seen),
    Goal,
    arg(1, Seen, Before),
    After is Before + 1,
    nb_setarg(1, Seen, After),
    Number = After.

%! distinct(:Goal)
%  Goal holds, and no answer is given twice.
distinct(Goal) :- distinct(Goal, Goal).

%! distinct(?Witness, :Goal)
%  Goal holds, with a Witness that no earlier answer had.
distinct(Witness, Goal) :-
    term_variables(Witness, Variables),
    empty_nb_set(Seen),
    '$level'(Start),
    (   '$may_be_unknown'
    ->  '$condition'(Entry, Entry),
        duplicate_term(seen(Entry, Seen, [], none), Answers),
        Goal,
        '$ignore_repeats'(Start, []),
        '$is_new'(Variables, Answers)
    ;   Goal,
        '$ignore_repeats'(Start, []),
        add_nb_set(Variables, Seen, true)
    ).

%! order_by(+Orders, :Goal)
%  Goal holds, and its answers come sorted by Orders, a list of asc(Term) and desc(Term).
order_by(Orders, Goal) :-
    must_be(list, Orders),
    ( Orders == [] -> domain_error(non_empty_list, Orders) ; true ),
    maplist(order, Orders, Directions, Keys),
    term_variables(Goal, Variables),
    Row =.. [row, Variables|Keys],
    findall(Row, Goal, Rows),
    sorted_from(Directions, 2, Rows, Sorted),
    member(Row, Sorted).

order(Order, Direction, Key) :-
    must_be(nonvar, Order),
    (   Order = asc(Key)
    ->  Direction = (@=<)
    ;   Order = desc(Key)
    ->  Direction = (@>=)
    ;   domain_error(order_specifier, Order)
    ).

% Sorting is stable, so the key that matters least is sorted on first.
sorted_from([], _, Rows, Rows).
sorted_from([Direction|Directions], Column, Rows, Sorted) :-
    Next is Column + 1,
    sorted_from(Directions, Next, Rows, Partly),
    sort(Column, Direction, Partly, Sorted).

%! group_by(?By, ?Template, :Goal, -Bag)
%  Bag has a Template for each answer of Goal, once for each value of By.
group_by(By, Template, Goal, Bag) :-
    term_variables(By, Grouping),
    term_variables(Grouping-Goal, All),
    append(Grouping, Others, All),
    bagof(Template, Others^Goal, Bag).

%! findnsols(+Count, ?Template, :Goal, -List)
%! findnsols(+Count, ?Template, :Goal, -List, ?Tail)
%  List has a Template for each of the next Count answers of Goal.
findnsols(Count, Template, Goal, List) :- findnsols(Count, Template, Goal, List, []).

findnsols(Count, Template, Goal, List, Tail) :-
    ( nonvar(Count), Count = count(_) -> Size = Count ; Size = count(Count) ),
    arg(1, Size, First),
    must_be(integer, First),
    (   First < 0
    ->  domain_error(not_less_than_zero, First)
    ;   First =:= 0
    ->  List = Tail
    ;   copy_term(Template-Goal, Item-Search),
        chunk(Size, Item, Search, Items),
        append(Items, Tail, List)
    ).

% The answers so far outlive backtracking in a term of slots, which doubles when it is full.
chunk(Size, Item, Search, Items) :-
    duplicate_term(kept(0, slots(_)), Kept),
    (   call_cleanup(Search, Finished = true),
        keep(Item, Kept, Count),
        ( Finished == true -> ! ; arg(1, Size, Count) )
    ;   arg(1, Kept, Count)
    ),
    nb_setarg(1, Kept, 0),
    arg(2, Kept, Slots),
    findall(Found, ( between(1, Count, Place), arg(Place, Slots, item(Found)) ), Items).

keep(Item, Kept, Count) :-
    Kept = kept(Before, Slots),
    Count is Before + 1,
    nb_setarg(1, Kept, Count),
    (   nb_setarg(Count, Slots, item(Item))
    ->  true
    ;   Slots =.. [slots|Full],
        length(Empty, Before),
        append(Full, [item(Item)|Empty], All),
        Larger =.. [slots|All],
        nb_setarg(2, Kept, Larger)
    ).
