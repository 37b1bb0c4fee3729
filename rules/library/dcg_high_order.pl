% Grammar rules for repeated and optional parts.

:- module(dcg_high_order, [
    sequence//2, sequence//3, sequence//5, optional//2, foreach//2, foreach//3
]).

:- meta_predicate
    sequence(3, ?, ?, ?), sequence(3, //, ?, ?, ?), sequence(//, 3, //, //, ?, ?, ?),
    optional(//, //, ?, ?), foreach(0, //, ?, ?), foreach(0, //, //, ?, ?).

%! sequence(:Element, ?List)//
%  Element describes each item of List in turn, as many as possible at first.
sequence(Element, [First|Rest]) --> call(Element, First), sequence(Element, Rest).
sequence(_, []) --> [].

%! sequence(:Element, :Separator, ?List)//
%  Element describes each item of List in turn, with Separator between them.
sequence(Element, Separator, [First|Rest]) -->
    call(Element, First),
    (   Separator,
        { Rest = [_|_] }
    ->  !,
        sequence(Element, Separator, Rest)
    ;   { Rest = [] }
    ).
sequence(_, _, []) --> [].

%! sequence(:Start, :Element, :Separator, :End, ?List)//
%  Between Start and End, Element describes each item of List, with Separator between them.
sequence(Start, Element, Separator, End, List) -->
    Start, sequence(Element, Separator, List),
    End, !.

%! optional(:Match, :Default)//
%  Match comes next if it can, and otherwise Default does.
optional(Match, Default) --> ( Match -> [] ; Default ).

%! foreach(:Generator, :Element)//
%! foreach(:Generator, :Element, :Separator)//
%  Element comes once for each answer of Generator.
foreach(Generator, Element) --> foreach(Generator, Element, []).
foreach(Generator, Element, Separator) -->
    { '$instances'(Generator, Element, Instances) },
    each(Instances, Separator).

each([], _) --> [].
each([Element|Rest], Separator) -->
    Element,
    ( { Rest == [] } -> [] ; Separator, each(Rest, Separator) ).
