% The one word for what two people are to each other.
%
% People can be related in several ways: a wife may be a third cousin too. The closest tie is that
% of the fewest steps, where a step goes between parent and child or between spouses. Of two that
% are as close, blood comes first.

%! relationship(?Relative, ?Person, ?Name)
%  Relative is the Name of Person. Name is that of their closest tie.
%  @not Relative and Person are not known to be related.
%  @not By their closest known tie, Relative is not the Name of Person.
%  @not By the closest known ties, Person has no Name.
%  @not By the closest known ties, Relative is nobody's Name.
%  @not By the closest known ties, nobody is anyone's Name.
%  @not Person has no known relative.
%  @not Relative has no known relative.
%  @not Nobody has a known relative.
relationship(Relative, Person, Name) :-
    kin_pair(Relative, Person),
    kin_two_people(Relative, Person),
    kin_closest(Relative, Person, Found, Tie),
    kin_closest_as_asked(Relative, Person, Found, Name),
    kin_tied(Relative, Person, Tie).

%! kin_closest_as_asked(+Relative, +Person, +Found, ?Name)
%  The closest tie is the one that was asked about.
%  @not Relative is instead the Found of Person.
%  @hidden
kin_closest_as_asked(_Relative, _Person, Name, Name).

%! kin_tied(+Relative, +Person, +Tie)
%  Tie joins Relative to Person.
%  @working
kin_tied(Relative, Person, blood(Tie)) :- kin_descent(Relative, Person, Tie).
kin_tied(Relative, Person, law(Kind)) :- kin_in_law(Kind, Relative, Person, _Steps).

%! kin_in_law(?Kind, ?Relative, ?Person, ?Steps)
%  Relative is the Kind of Person.
%  @working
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


% The search.

%! kin_closest(+Relative, +Person, -Name, -Tie)
%  Relative and Person are related. Their closest tie is Tie, and it is called Name.
%  @not No common ancestor is recorded for Relative and Person, and no close tie in law.
%  @hidden
kin_closest(Relative, Person, Name, Tie) :-
    findall(Steps-(Called-Each), kin_steps(Relative, Person, Called, Each, Steps), Ties),
    keysort(Ties, [_Fewest-(Name-Tie)|_Further]).

%! kin_steps(+Relative, +Person, -Name, -Tie, -Steps)
%  Tie makes Relative the Name of Person, in Steps steps.
kin_steps(Relative, Person, Name, blood(Tie), Steps) :-
    once(kin_tie(Relative, Person, Name, _Ancestor, Tie)),
    Tie = tie(_, Up, Down, _),
    Steps is Up + Down.
kin_steps(Relative, Person, Name, law(Kind), Steps) :-
    kin_in_law(Kind, Relative, Person, Steps),
    kin_sex(Relative, Sex),
    kin_called(Kind, Sex, Name).

%! kin_pair(?Relative, ?Person)
%  Relative and Person may be related. The search starts from whichever is known.
%  @not No parent, child or spouse of Person is known.
%  @not No parent, child or spouse of Relative is known.
%  @not Nobody's parent or spouse is known.
%  @hidden
kin_pair(Relative, Person) :-
    (   nonvar(Relative), nonvar(Person)
    ->  true
    ;   nonvar(Relative)
    ->  kin_by_any_tie(Relative, Person)
    ;   kin_by_any_tie(Person, Relative)
    ).

:- table kin_by_any_tie/2.

%! kin_by_any_tie(?Person, ?Kin)
%  Kin may be related to Person.
kin_by_any_tie(Person, Kin) :- kin_by_blood(Person, Kin).
kin_by_any_tie(Person, Kin) :- kin_in_law(_Kind, Kin, Person, _Steps).
