% Sets that keep their elements on backtracking. Terms that are variants count as the same.
%
% A set is nb_set(Slots, Size): a hash table, at most half full, whose slots are [] or [Element].

:- module(nb_set, [
    empty_nb_set/1, add_nb_set/2, add_nb_set/3, gen_nb_set/2, size_nb_set/2, nb_set_to_list/2
]).

%! empty_nb_set(?Set)
%  Set is empty.
empty_nb_set(Set) :-
    ( var(Set) -> duplicate_term(nb_set(slots([], [], [], []), 0), Set) ; size_nb_set(Set, 0) ).

%! add_nb_set(+Element, +Set)
%  A copy of Element is in Set from now on.
add_nb_set(Element, Set) :- add_nb_set(Element, Set, _).

%! add_nb_set(+Element, +Set, ?New)
%  New tells whether Set lacked Element, in which case a copy is added.
add_nb_set(Element, Set, New) :-
    Set = nb_set(Slots, Size),
    place(Element, Slots, Place),
    (   arg(Place, Slots, [])
    ->  New = true,
        nb_setarg(Place, Slots, [Element]),
        Larger is Size + 1,
        nb_setarg(2, Set, Larger),
        functor(Slots, _, Room),
        ( 2 * Larger > Room -> grow(Set, Room) ; true )
    ;   New = false
    ).

% Place is the slot that has Element, or else the free one where it belongs.
place(Element, Slots, Place) :-
    '$variant_hash'(Element, Hash),
    functor(Slots, _, Room),
    probe(Hash, Room, Slots, Element, Place).

probe(Hash, Room, Slots, Element, Place) :-
    Here is Hash mod Room + 1,
    arg(Here, Slots, Slot),
    (   Slot = [Other],
        Other \=@= Element
    ->  probe(Here, Room, Slots, Element, Place)
    ;   Place = Here
    ).

grow(Set, Room) :-
    arg(1, Set, Old),
    More is 4 * Room,
    findall([], between(1, More, _), Free),
    Blank =.. [slots|Free],
    nb_setarg(1, Set, Blank),
    arg(1, Set, Slots),
    forall(
        arg(_, Old, [Element]),
        ( place(Element, Slots, Place), nb_setarg(Place, Slots, [Element]) )
    ).

%! size_nb_set(+Set, -Size)
%  Set has Size elements.
size_nb_set(nb_set(_, Size), Size).

%! nb_set_to_list(+Set, -List)
%  List has the elements of Set, in order.
nb_set_to_list(nb_set(Slots, _), List) :-
    findall(Element, arg(_, Slots, [Element]), Elements),
    sort(Elements, List).

%! gen_nb_set(+Set, ?Element)
%  Element is in Set.
gen_nb_set(Set, Element) :- nb_set_to_list(Set, List), member(Element, List).
