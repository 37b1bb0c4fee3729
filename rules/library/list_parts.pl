% Taking lists apart and rearranging them.

:- module(list_parts, [
    append/2, prefix/2, nextto/3, selectchk/3, select/4, selectchk/4, nth0/4, nth1/4,
    same_length/2, proper_length/2, permutation/2, flatten/2, clumped/2, subseq/3
]).

%! append(+Lists, ?List)
%  List is all of Lists, one after another.
append(Lists, List) :- ( is_list(Lists) -> join(Lists, List) ; must_be(list, Lists) ).

join([], []).
join([Front|Lists], List) :- append(Front, Back, List), join(Lists, Back).

%! prefix(?Front, ?List)
%  List starts with Front.
prefix(Front, List) :- append(Front, _, List).

%! nextto(?Left, ?Right, ?List)
%  Right comes straight after Left in List.
nextto(Left, Right, [Left, Right|_]).
nextto(Left, Right, [_|Rest]) :- nextto(Left, Right, Rest).

%! selectchk(?Element, ?List, ?Rest)
%  Rest is List without its first Element.
selectchk(Element, List, Rest) :- once(select(Element, List, Found)), Rest = Found.

%! select(?Old, ?List, ?New, ?Changed)
%  Changed is List with one Old replaced by New.
select(Old, [Old|Rest], New, [New|Rest]).
select(Old, [First|List], New, [First|Changed]) :- select(Old, List, New, Changed).

%! selectchk(?Old, ?List, ?New, ?Changed)
%  Changed is List with its first Old replaced by New.
selectchk(Old, List, New, Changed) :- once(select(Old, List, New, Changed)).

%! nth0(?Index, ?List, ?Element, ?Rest)
%  Element is at Index in List, counting from 0, and Rest has the others.
nth0(Index, List, Element, Rest) :-
    (   var(Index)
    ->  take_any(List, 0, Index, Element, Rest)
    ;   must_be(nonneg, Index),
        take(Index, List, Element, Rest)
    ).

%! nth1(?Index, ?List, ?Element, ?Rest)
%  Element is at Index in List, counting from 1, and Rest has the others.
nth1(Index, List, Element, Rest) :-
    (   var(Index)
    ->  take_any(List, 1, Index, Element, Rest)
    ;   must_be(positive_integer, Index),
        Skipped is Index - 1,
        take(Skipped, List, Element, Rest)
    ).

take(Skipped, [First|List], Element, Rest) :-
    (   Skipped =:= 0
    ->  Element = First,
        Rest = List
    ;   Rest = [First|Others],
        Next is Skipped - 1,
        take(Next, List, Element, Others)
    ).

take_any([Element|Rest], Index, Index, Element, Rest).
take_any([First|List], Here, Index, Element, [First|Rest]) :-
    There is Here + 1,
    take_any(List, There, Index, Element, Rest).

%! same_length(?Left, ?Right)
%  Left and Right are lists of the same length.
same_length([], []).
same_length([_|Left], [_|Right]) :- same_length(Left, Right).

%! proper_length(@List, -Length)
%  List is a complete list of Length elements.
proper_length(List, Length) :- '$skip_list'(Known, List, Tail), Tail == [], Length = Known.

%! permutation(?List, ?Permuted)
%  Permuted has the elements of List in some order.
permutation(List, Permuted) :-
    (   is_list(Permuted)
    ->  length(Permuted, Length),
        length(List, Length)
    ;   length(List, Length),
        length(Permuted, Length)
    ),
    permute(List, Permuted).

permute([], []).
permute([Element|List], [First|Permuted]) :-
    select(First, [Element|List], Rest),
    permute(Rest, Permuted).

%! flatten(+Nested, -Flat)
%  Flat has the elements of Nested and of every list inside it.
flatten(Nested, Flat) :- leaves(Nested, Found, []), Flat = Found.

leaves(Term, Leaves, Tail) :-
    (   Term == []
    ->  Leaves = Tail
    ;   nonvar(Term),
        Term = [First|Rest]
    ->  leaves(First, Leaves, Middle),
        leaves(Rest, Middle, Tail)
    ;   Leaves = [Term|Tail]
    ).

%! clumped(+Items, -Counts)
%  Counts has a pair Item-Count for each run of equal Items.
clumped([], []).
clumped([Item|Items], [Item-Count|Counts]) :-
    run(Items, Item, 1, Count, Others),
    clumped(Others, Counts).

run(Items, Item, Seen, Count, Others) :-
    (   Items = [Next|Rest],
        Next == Item
    ->  More is Seen + 1,
        run(Rest, Item, More, Count, Others)
    ;   Count = Seen,
        Others = Items
    ).

%! subseq(?List, ?Chosen, ?Rest)
%  Chosen and Rest share out the elements of List, keeping their order.
subseq([], [], []).
subseq([Element|List], Chosen, [Element|Rest]) :- subseq(List, Chosen, Rest).
subseq([Element|List], [Element|Chosen], Rest) :- subseq(List, Chosen, Rest).
