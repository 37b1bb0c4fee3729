% The one word for what two people are to each other.
%
% People can be related in several ways: a wife may be a third cousin too. The closest tie is that
% of the fewest steps, where a step goes between parent and child or between spouses. Of two that
% are as close, blood comes first.

%! relationship(?Relative, ?Person, ?Name)
%  Relative is the Name of Person. Name is that of their closest tie.
relationship(Relative, Person, Name) :-
    kin_related(Relative, Person, Tie),
    kin_named(Tie, Relative, Person, Found),
    Name = Found.

%! kin_related(?Relative, ?Person, -Tie)
%  Relative and Person are related. distinct/1 keeps the search for their Tie out of a proof.
kin_related(Relative, Person, Tie) :- distinct(kin_closest(Relative, Person, Tie)).

%! kin_closest(?Relative, ?Person, -Tie)
%  The closest tie of Relative to Person is Tie.
kin_closest(Relative, Person, Tie) :-
    (   nonvar(Relative), nonvar(Person)
    ->  true
    ;   nonvar(Relative)
    ->  kin_by_any_tie(Relative, Person)
    ;   kin_by_any_tie(Person, Relative)
    ),
    Relative \== Person,
    findall(Steps-Each, kin_steps(Each, Relative, Person, Steps), Ties),
    keysort(Ties, [_Fewest-Tie|_Further]).

:- table kin_by_any_tie/2.

%! kin_by_any_tie(?Person, ?Kin)
%  Kin may be related to Person.
kin_by_any_tie(Person, Kin) :- kin_by_blood(Person, Kin).
kin_by_any_tie(Person, Kin) :- kin_in_law(_Kind, Kin, Person, _Steps).

%! kin_steps(-Tie, +Relative, +Person, -Steps)
%  Tie leads from Relative to Person in Steps steps.
kin_steps(blood(Ancestor, Up, Down), Relative, Person, Steps) :-
    kin_ties(Relative, Person, [tie(Steps, _Shorter, Ancestor, Up, Down)|_Further]).
kin_steps(law(Kind), Relative, Person, Steps) :-
    kin_in_law(Kind, Relative, Person, Steps).

%! kin_named(+Tie, +Relative, +Person, -Name)
%  Tie makes Relative the Name of Person.

% @reason their closest tie is through Ancestor.
kin_named(blood(Ancestor, Up, Down), Relative, Person, Name) :-
    kin_line(Ancestor, Relative, Up),
    kin_line(Ancestor, Person, Down),
    kin_name(Up, Down, Relative, Person, Name).
% @reason their closest tie is in law.
kin_named(law(Kind), Relative, Person, Name) :-
    kin_in_law(Kind, Relative, Person, _Steps),
    kin_called(Relative, Kind, Name).

%! kin_in_law(?Kind, ?Relative, ?Person, ?Steps)
%  Relative is the Kind of Person.
kin_in_law(spouse, Relative, Person, 1) :- spouse(Relative, Person).
kin_in_law('ex-spouse', Relative, Person, 1) :- divorced(Relative, Person).
kin_in_law('adoptive parent', Relative, Person, 1) :- adoptive_parent(Relative, Person).
kin_in_law('adopted child', Relative, Person, 1) :- adoptive_parent(Person, Relative).
kin_in_law('foster parent', Relative, Person, 1) :- foster_parent(Relative, Person).
kin_in_law('foster child', Relative, Person, 1) :- foster_parent(Person, Relative).
kin_in_law('step-parent', Relative, Person, 2) :- step_parent(Relative, Person).
kin_in_law(stepchild, Relative, Person, 2) :- step_child(Relative, Person).
kin_in_law('parent-in-law', Relative, Person, 2) :- parent_in_law(Relative, Person).
kin_in_law('child-in-law', Relative, Person, 2) :- child_in_law(Relative, Person).
kin_in_law('sibling-in-law', Relative, Person, 3) :- sibling_in_law(Relative, Person).
kin_in_law('step-sibling', Relative, Person, 3) :- step_sibling(Relative, Person).
