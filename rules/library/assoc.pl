% Association lists: maps from keys to values, as AVL trees.
%
% A tree is `t`, or t(Key, Value, Balance, Left, Right). Balance is `<` if Left is the deeper, `>`
% if Right is, and `-` if they are level.

:- module(assoc, [
    empty_assoc/1, is_assoc/1, get_assoc/3, get_assoc/5, put_assoc/4, gen_assoc/3,
    list_to_assoc/2, ord_list_to_assoc/2, assoc_to_list/2, assoc_to_keys/2, assoc_to_values/2,
    min_assoc/3, max_assoc/3, del_assoc/4, del_min_assoc/4, del_max_assoc/4,
    map_assoc/2, map_assoc/3
]).

:- meta_predicate map_assoc(1, ?), map_assoc(2, ?, ?).

%! empty_assoc(?Assoc)
%  Assoc has no keys.
empty_assoc(t).

%! is_assoc(@Term)
%  Term is an association list, balanced and in order.
is_assoc(Term) :- depth(Term, _), assoc_to_keys(Term, Keys), is_ordset(Keys).

depth(Tree, Depth) :-
    nonvar(Tree),
    (   Tree = t(_, _, Balance, Left, Right)
    ->  depth(Left, LeftDepth),
        depth(Right, RightDepth),
        abs(LeftDepth - RightDepth) =< 1,
        balance(LeftDepth, RightDepth, Found, Depth),
        Balance == Found
    ;   Tree == t,
        Depth = 0
    ).

balance(Left, Right, Balance, Depth) :-
    ( Left > Right -> Balance = (<) ; Left < Right -> Balance = (>) ; Balance = (-) ),
    Depth is max(Left, Right) + 1.

checked(Assoc) :-
    (   nonvar(Assoc),
        ( Assoc = t(_, _, _, _, _) ; Assoc = t )
    ->  true
    ;   must_be(nonvar, Assoc),
        type_error(assoc, Assoc)
    ).

%! get_assoc(+Key, +Assoc, -Value)
%  Assoc has Value for Key.
get_assoc(Key, Assoc, Value) :- checked(Assoc), find(Assoc, Key, Value).

find(t(Here, Found, _, Left, Right), Key, Value) :-
    (   Key @< Here
    ->  find(Left, Key, Value)
    ;   Key == Here
    ->  Value = Found
    ;   find(Right, Key, Value)
    ).

%! get_assoc(+Key, +Assoc, ?Old, -Changed, ?New)
%  Changed has New for Key, where Assoc has Old.
get_assoc(Key, Assoc, Old, Changed, New) :-
    get_assoc(Key, Assoc, Old),
    put_assoc(Key, Assoc, New, Changed).

%! gen_assoc(?Key, +Assoc, ?Value)
%  Assoc has Value for Key, and the keys come in order.
gen_assoc(Key, Assoc, Value) :-
    ( ground(Key) -> get_assoc(Key, Assoc, Value) ; checked(Assoc), entry(Assoc, Key, Value) ).

entry(t(Here, Found, _, Left, Right), Key, Value) :-
    ( entry(Left, Key, Value) ; Key = Here, Value = Found ; entry(Right, Key, Value) ).

%! put_assoc(+Key, +Assoc, +Value, -Changed)
%  Changed is Assoc with Value for Key.
put_assoc(Key, Assoc, Value, Changed) :-
    checked(Assoc),
    insert(Assoc, Key, Value, Tree, _),
    Changed = Tree.

insert(t, Key, Value, t(Key, Value, -, t, t), deeper).
insert(t(Here, Old, Balance, Left, Right), Key, Value, Tree, Change) :-
    (   Key @< Here
    ->  insert(Left, Key, Value, New, Below),
        grown(Below, <, t(Here, Old, Balance, New, Right), Tree, Change)
    ;   Key == Here
    ->  Tree = t(Key, Value, Balance, Left, Right),
        Change = same
    ;   insert(Right, Key, Value, New, Below),
        grown(Below, >, t(Here, Old, Balance, Left, New), Tree, Change)
    ).

% Side has perhaps become deeper, or shallower. Change says whether the whole tree has too.
grown(same, _, Tree, Tree, same).
grown(deeper, Side, Node, Tree, Change) :-
    tilt(Side, Node, Tree),
    ( Tree = t(_, _, -, _, _) -> Change = same ; Change = deeper ).

shrunk(same, _, Tree, Tree, same).
shrunk(shallower, Side, Node, Tree, Change) :-
    ( Side == (<) -> tilt(>, Node, Tree) ; tilt(<, Node, Tree) ),
    ( Tree = t(_, _, -, _, _) -> Change = shallower ; Change = same ).

% The node leans one step further towards Side, and is rotated if that is too far.
tilt(Side, t(Key, Value, Balance, Left, Right), Tree) :-
    (   Balance == (-)
    ->  Tree = t(Key, Value, Side, Left, Right)
    ;   Balance \== Side
    ->  Tree = t(Key, Value, -, Left, Right)
    ;   Side == (<)
    ->  raise_left(Left, Key, Value, Right, Tree)
    ;   raise_right(Right, Key, Value, Left, Tree)
    ).

raise_left(t(Low, LowValue, Balance, Outer, Inner), Key, Value, Right, Tree) :-
    (   Balance == (>)
    ->  raise_inner(Inner, Outer, Low, LowValue, Key, Value, Right, Tree)
    ;   ( Balance == (<) -> Top = (-), Under = (-) ; Top = (>), Under = (<) ),
        Tree = t(Low, LowValue, Top, Outer, t(Key, Value, Under, Inner, Right))
    ).

raise_right(t(High, HighValue, Balance, Inner, Outer), Key, Value, Left, Tree) :-
    (   Balance == (<)
    ->  raise_inner(Inner, Left, Key, Value, High, HighValue, Outer, Tree)
    ;   ( Balance == (>) -> Top = (-), Under = (-) ; Top = (<), Under = (>) ),
        Tree = t(High, HighValue, Top, t(Key, Value, Under, Left, Inner), Outer)
    ).

raise_inner(Inner, First, Low, LowValue, High, HighValue, Last, Tree) :-
    Inner = t(Key, Value, Balance, Second, Third),
    ( Balance == (>) -> LowBalance = (<) ; LowBalance = (-) ),
    ( Balance == (<) -> HighBalance = (>) ; HighBalance = (-) ),
    Left = t(Low, LowValue, LowBalance, First, Second),
    Tree = t(Key, Value, -, Left, t(High, HighValue, HighBalance, Third, Last)).

%! del_assoc(+Key, +Assoc, ?Value, -Rest)
%  Assoc has Value for Key, and Rest has its other keys.
del_assoc(Key, Assoc, Value, Rest) :- remove(Assoc, Key, Value, Tree, _), Rest = Tree.

remove(t(Here, Found, Balance, Left, Right), Key, Value, Tree, Change) :-
    (   Key @< Here
    ->  remove(Left, Key, Value, New, Below),
        shrunk(Below, <, t(Here, Found, Balance, New, Right), Tree, Change)
    ;   Key @> Here
    ->  remove(Right, Key, Value, New, Below),
        shrunk(Below, >, t(Here, Found, Balance, Left, New), Tree, Change)
    ;   Value = Found,
        without_root(Balance, Left, Right, Tree, Change)
    ).

without_root(_, t, Right, Right, shallower) :- !.
without_root(_, Left, t, Left, shallower) :- !.
without_root(Balance, Left, Right, Tree, Change) :-
    min_assoc(Right, Next, Value),
    remove(Right, Next, _, New, Below),
    shrunk(Below, >, t(Next, Value, Balance, Left, New), Tree, Change).

%! min_assoc(+Assoc, -Key, -Value)
%  Key is the first key of Assoc, and has Value.
min_assoc(t(Here, Found, _, Left, _), Key, Value) :-
    ( Left == t -> Key = Here, Value = Found ; min_assoc(Left, Key, Value) ).

%! max_assoc(+Assoc, -Key, -Value)
%  Key is the last key of Assoc, and has Value.
max_assoc(t(Here, Found, _, _, Right), Key, Value) :-
    ( Right == t -> Key = Here, Value = Found ; max_assoc(Right, Key, Value) ).

%! del_min_assoc(+Assoc, ?Key, ?Value, -Rest)
%  Rest is Assoc without its first Key, which has Value.
del_min_assoc(Assoc, Key, Value, Rest) :-
    min_assoc(Assoc, Key, Value),
    del_assoc(Key, Assoc, _, Rest).

%! del_max_assoc(+Assoc, ?Key, ?Value, -Rest)
%  Rest is Assoc without its last Key, which has Value.
del_max_assoc(Assoc, Key, Value, Rest) :-
    max_assoc(Assoc, Key, Value),
    del_assoc(Key, Assoc, _, Rest).

%! list_to_assoc(+Pairs, -Assoc)
%  Assoc has Pairs, no two of which may have the same key.
list_to_assoc(Pairs, Assoc) :-
    must_be(list, Pairs),
    keysort(Pairs, Sorted),
    ( built(Sorted, Tree) -> Assoc = Tree ; domain_error(unique_key_pairs, Pairs) ).

%! ord_list_to_assoc(+Pairs, -Assoc)
%  Assoc has Pairs, which are in the order of their keys.
ord_list_to_assoc(Pairs, Assoc) :-
    must_be(list, Pairs),
    ( built(Pairs, Tree) -> Assoc = Tree ; domain_error(key_ordered_pairs, Pairs) ).

built(Pairs, Tree) :-
    pairs_keys(Pairs, Keys),
    is_ordset(Keys),
    length(Pairs, Count),
    build(Count, Pairs, [], Tree, _).

build(0, Pairs, Pairs, t, 0) :- !.
build(Count, Pairs, Rest, t(Key, Value, Balance, Left, Right), Depth) :-
    Before is Count // 2,
    After is Count - 1 - Before,
    build(Before, Pairs, [Key-Value|Later], Left, LeftDepth),
    build(After, Later, Rest, Right, RightDepth),
    balance(LeftDepth, RightDepth, Balance, Depth).

%! assoc_to_list(+Assoc, -Pairs)
%  Pairs are the keys and values of Assoc, in order.
assoc_to_list(Assoc, Pairs) :- checked(Assoc), in_order(Assoc, Pairs, []).

in_order(t, Pairs, Pairs).
in_order(t(Key, Value, _, Left, Right), Pairs, Rest) :-
    in_order(Left, Pairs, [Key-Value|Later]),
    in_order(Right, Later, Rest).

%! assoc_to_keys(+Assoc, -Keys)
%  Keys are the keys of Assoc, in order.
assoc_to_keys(Assoc, Keys) :- assoc_to_list(Assoc, Pairs), pairs_keys(Pairs, Keys).

%! assoc_to_values(+Assoc, -Values)
%  Values are the values of Assoc, in the order of their keys.
assoc_to_values(Assoc, Values) :- assoc_to_list(Assoc, Pairs), pairs_values(Pairs, Values).

%! map_assoc(:Goal, +Assoc)
%  Goal holds for each value of Assoc.
map_assoc(Goal, Assoc) :- assoc_to_values(Assoc, Values), maplist(Goal, Values).

%! map_assoc(:Goal, +Assoc, ?Mapped)
%  Mapped is Assoc with each value replaced by what Goal gives for it.
map_assoc(Goal, Assoc, Mapped) :- checked(Assoc), map(Assoc, Goal, Mapped).

map(t, _, t).
map(t(Key, Old, Balance, Left, Right), Goal, t(Key, New, Balance, NewLeft, NewRight)) :-
    map(Left, Goal, NewLeft),
    call(Goal, Old, New),
    map(Right, Goal, NewRight).
