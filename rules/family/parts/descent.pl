% Ties by descent, however distant.
%
% A tie is two lines that come down from one ancestor, one to each of two people. Their lengths
% decide its name: 1 and 1 make siblings, 1 and 2 an uncle, 3 and 4 second cousins once removed. If
% one person descends from the other, the elder's line has length 0.
%
% Each rule here has a tie found, and then follows its lines from parent to child. The search, in
% pedigrees.pl, is hidden from explanations. So the reason that a relative reads is the two lines.

%! blood_relationship(?Relative, ?Person, ?Name, ?Ancestor)
%  Relative is related to Person by blood. Name is that of a tie through Ancestor, and the ties of a
%  pair come closest first.
%  @not Relative is not known to be the Name of Person, through Ancestor.
%  @not Relative is not known to be the Name of Person.
%  @not Relative and Person have no known tie through Ancestor.
%  @not Relative and Person are not known to be related by blood.
%  @not Person has no such relative on record.
%  @not Relative has no such relative on record.
%  @not No such relatives are on record.

% @reason Relative is the Name of Person, through Ancestor.
blood_relationship(Relative, Person, Name, Ancestor) :-
    kin_blood_pair(Relative, Person),
    kin_two_people(Relative, Person),
    kin_tie(Relative, Person, Found, Through, Tie),
    kin_tie_as_asked(Relative, Person, Found, Through, Name, Ancestor),
    kin_descent(Relative, Person, Tie).

:- table cousin/4.

%! cousin(?Cousin, ?Person, ?Degree, ?Removed)
%  Cousin is such a cousin of Person. Second cousins once removed have Degree 2 and Removed 1.
%  @not Cousin is not known to be such a cousin of Person.
%  @not Person has no such cousin on record.
%  @not Cousin has no such cousin on record.
%  @not No such cousins are on record.

% @reason Cousin is the Found of Person.
cousin(Cousin, Person, Degree, Removed) :-
    kin_cousin_pair(Cousin, Person, Degree, Removed),
    kin_two_people(Cousin, Person),
    kin_tie(Cousin, Person, Found, _Through, Tie),
    kin_cousins_as_asked(Cousin, Person, Found, Tie, Degree, Removed),
    kin_descent(Cousin, Person, Tie).


% A tie that is not the one asked about. These say what it is instead.

%! kin_two_people(+One, +Other)
%  They are two people.
%  @not One cannot be their own relative.
%  @hidden
kin_two_people(One, Other) :- One \== Other.

%! kin_tie_as_asked(+Relative, +Person, +Found, +Through, ?Name, ?Ancestor)
%  The tie is that of Name, through Ancestor.
%  @not Relative is the Found of Person through Through, not the Name through Ancestor.
%  @not Relative is the Found of Person through Through, not through Ancestor.
%  @not Relative is the Found of Person, not the Name.
%  @hidden
kin_tie_as_asked(_Relative, _Person, Name, Ancestor, Name, Ancestor).

%! kin_cousins_as_asked(+Cousin, +Person, +Found, +Tie, ?Degree, ?Removed)
%  The tie is one between cousins of this kind.
%  @not Cousin is instead the Found of Person.
%  @hidden
kin_cousins_as_asked(_Cousin, _Person, _Found, tie(_, Up, Down, _), Degree, Removed) :-
    kin_cousin_kind(Up, Down, Degree, Removed).


% The reason for a tie.

%! kin_descent(+Relative, +Person, +Tie)
%  Relative and Person have this tie by descent. In tie(Ancestor, Up, Down, Ancestors), Ancestor is
%  Up generations above Relative and Down above Person, and so are all of Ancestors.
%  @working
kin_descent(Relative, Person, tie(_, 0, Down, _)) :- !, kin_line(Relative, Person, Down, Relative).
kin_descent(Relative, Person, tie(_, Up, 0, _)) :- !, kin_line(Person, Relative, Up, Person).
kin_descent(Relative, Person, tie(_, 1, 1, _)) :- half_sibling(Relative, Person), !.
% @reason {Relative} and {Person} are both children of {Parents:list}.
kin_descent(Relative, Person, tie(Parent, 1, 1, Parents)) :- !,
    kin_branch(Parent, Relative, 1, Person),
    kin_branch(Parent, Person, 1, Relative).
% @reason {Relative} and {Person} both descend from {Ancestors:list}.
kin_descent(Relative, Person, tie(Ancestor, Up, Down, Ancestors)) :-
    kin_branch(Ancestor, Relative, Up, Person),
    kin_branch(Ancestor, Person, Down, Relative).

%! kin_branch(+Ancestor, +Person, +Length, +Relative)
%  Person descends from Ancestor. The line is on the other side of the family from Relative.
%  @working
kin_branch(Parent, Person, 1, _Relative) :- !, parent(Parent, Person).
% @reason Person is the Name of Ancestor.
kin_branch(Ancestor, Person, Length, Relative) :-
    kin_name(Length, 0, Person, Ancestor, Name),
    kin_line(Ancestor, Person, Length, Relative).

%! kin_line(+Ancestor, +Person, +Length, +Relative)
%  A line of Length generations leads from Ancestor to Person.
%  @working
kin_line(Ancestor, Person, Length, Relative) :-
    kin_first_heir(Ancestor, Person, Length, Relative, Heir, Rest),
    parent(Ancestor, Heir),
    kin_rest_of_line(Heir, Person, Rest).

:- table kin_rest_of_line/3.

%! kin_rest_of_line(+Ancestor, +Person, +Length)
%  A line goes on from Ancestor to Person. Many ties share it, so it is remembered.
%  @working
kin_rest_of_line(Person, Person, 0).
kin_rest_of_line(Ancestor, Person, Length) :-
    kin_next_heir(Ancestor, Person, Length, Heir, Rest),
    parent(Ancestor, Heir),
    kin_rest_of_line(Heir, Person, Rest).
