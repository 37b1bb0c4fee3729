% The list predicates that most programs use. The rest are in list_parts.pl and list_sets.pl.

:- module(lists, [
    member/2, memberchk/2, append/3, select/3, length/2, nth0/3, nth1/3, reverse/2, last/2
]).

%! member(?Element, ?List)
%  Element is in List.
member(Element, [First|Rest]) :- member(Rest, First, Element).

% With the rest of the list first, the last element leaves no choice point.
member(_, Element, Element).
member([Next|Rest], _, Element) :- member(Rest, Next, Element).

%! memberchk(?Element, +List)
%  Element is in List, and only the first match counts.
memberchk(Element, List) :-
    (   List = [First|Rest]
    ->  ( Element = First -> true ; memberchk(Element, Rest) )
    ;   List \== [],
        throw(error(type_error(list, List), context(memberchk/2, _)))
    ).

%! append(?Front, ?Back, ?List)
%  List is Front followed by Back.
append([], List, List).
append([First|Front], Back, [First|List]) :- append(Front, Back, List).

%! select(?Element, ?List, ?Rest)
%  Rest is List without one Element.
select(Element, [First|List], Rest) :- pick(List, First, Element, Rest).

pick(Rest, Element, Element, Rest).
pick([Next|List], First, Element, [First|Rest]) :- pick(List, Next, Element, Rest).

%! length(?List, ?Length)
%  List has Length elements.
length(List, Length) :-
    '$skip_list'(Known, List, Tail),
    (   var(Length),
        Tail == []
    ->  Length = Known
    ;   measure(List, Known, Tail, Length)
    ).

measure(List, Known, Tail, Length) :-
    (   nonvar(Length), \+ integer(Length)
    ->  throw(error(type_error(integer, Length), context(length/2, _)))
    ;   integer(Length), Length < 0
    ->  throw(error(domain_error(not_less_than_zero, Length), context(length/2, _)))
    ;   Tail == []
    ->  Length = Known
    ;   nonvar(Tail)
    ->  throw(error(type_error(list, List), context(length/2, _)))
    ;   integer(Length)
    ->  Missing is Length - Known,
        blanks(Missing, Tail)
    ;   Tail \== Length,
        lengthen(Tail, Known, Length)
    ).

lengthen([], Length, Length).
lengthen([_|Tail], Known, Length) :- Next is Known + 1, lengthen(Tail, Next, Length).

blanks(Count, List) :-
    (   Count > 0
    ->  List = [_|Rest],
        Next is Count - 1,
        blanks(Next, Rest)
    ;   Count =:= 0,
        List = []
    ).

%! nth0(?Index, ?List, ?Element)
%  Element is at Index in List, counting from 0.
nth0(Index, List, Element) :- nth(0, Index, List, Element).

%! nth1(?Index, ?List, ?Element)
%  Element is at Index in List, counting from 1.
nth1(Index, List, Element) :- nth(1, Index, List, Element).

nth(Base, Index, List, Element) :-
    (   var(Index)
    ->  List = [First|Rest],
        numbered(Rest, First, Base, Index, Element)
    ;   integer(Index)
    ->  Index >= Base,
        Skipped is Index - Base,
        after(Skipped, List, Element)
    ;   type_error(integer, Index)
    ).

after(Count, [First|Rest], Element) :-
    (   Count =:= 0
    ->  Element = First
    ;   Next is Count - 1,
        after(Next, Rest, Element)
    ).

numbered(_, Element, Index, Index, Element).
numbered([Next|Rest], _, Here, Index, Element) :-
    There is Here + 1,
    numbered(Rest, Next, There, Index, Element).

%! reverse(?List, ?Reversed)
%  Reversed is List backwards.
reverse(List, Reversed) :- reverse(List, Reversed, [], Reversed).

% Reversed is walked in step with List, so the search ends if either has a known length.
reverse([], [], Reversed, Reversed).
reverse([First|Rest], [_|Room], Done, Reversed) :- reverse(Rest, Room, [First|Done], Reversed).

%! last(?List, ?Last)
%  Last is the last element of List.
last([First|Rest], Last) :- last(Rest, First, Last).

last([], Last, Last).
last([Next|Rest], _, Last) :- last(Rest, Next, Last).
