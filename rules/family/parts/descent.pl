% Ties by descent, however distant.
%
% A tie is two lines that climb from two people and meet at an ancestor. Their heights decide its
% name: 1 and 1 make siblings, 1 and 2 an uncle, 3 and 4 second cousins once removed. If one person
% descends from the other, the elder's line has height 0.
%
% Siblings share their grandparents too, but that does not make them cousins. So one of the two
% lines must stop at the first shared ancestor that it comes to.

%! blood_relationship(?Relative, ?Person, ?Name, ?Ancestor)
%  Relative is the Name of Person, through Ancestor. The ties of a pair come closest first.
blood_relationship(Relative, Person, Name, Ancestor) :-
    kin_tie(Relative, Person, Ancestor, Up, Down),
    kin_name(Up, Down, Relative, Person, Found),
    Name = Found.

:- table cousin/4.

%! cousin(?Cousin, ?Person, ?Degree, ?Removed)
%  Cousin is a cousin of Person, of degree Degree and Removed generations apart.
cousin(Cousin, Person, Degree, Removed) :-
    distinct(kin_narrowed(Cousin, Person, Degree, Removed)),
    kin_tie(Cousin, Person, _Ancestor, Up, Down),
    Degree is min(Up, Down) - 1,
    Degree > 0,
    Removed is abs(Up - Down).

%! kin_tie(?Relative, ?Person, ?Ancestor, ?Up, ?Down)
%  Relative and Person have lines that meet at Ancestor.
%
%  The search finds the tie, and distinct/1 keeps its steps out of a proof. The last two goals
%  retrace the lines, so that a proof shows those.
kin_tie(Relative, Person, Ancestor, Up, Down) :-
    distinct(kin_search(Relative, Person, Ancestor, Up, Down)),
    kin_line(Ancestor, Relative, Up),
    kin_line(Ancestor, Person, Down).

:- table kin_line/3.

%! kin_line(?Ancestor, +Person, +Height)
%  Ancestor is Height generations above Person.

% @reason Person is the ancestor in question.
kin_line(Person, Person, 0).
% @reason Parent is one generation above Person.
kin_line(Parent, Person, 1) :- parent(Parent, Person).
kin_line(Ancestor, Person, Height) :-
    succ(Lower, Height),
    kin_line(Child, Person, Lower),
    parent(Ancestor, Child).


% The search. Where cousins marry, lines double with every generation, so it never follows them
% one by one: it climbs a whole generation at a time.

%! kin_search(?Relative, ?Person, ?Ancestor, ?Up, ?Down)
%  Ancestor is Up generations above Relative and Down above Person. A removed cousin has the same
%  name whichever line is the longer, so such a tie is not given both ways.
kin_search(Relative, Person, Ancestor, Up, Down) :-
    kin_candidates(Relative, Person),
    kin_ties(Relative, Person, Ties),
    member(tie(Steps, Shorter, Ancestor, Up, Down), Ties),
    \+ ( Up > Down, Down > 1, memberchk(tie(Steps, Shorter, Ancestor, Down, Up), Ties) ).

%! kin_candidates(?Relative, ?Person)
%  Relative and Person may share blood. The search starts from whichever is known.
kin_candidates(Relative, Person) :-
    (   nonvar(Relative), nonvar(Person)
    ->  true
    ;   nonvar(Relative)
    ->  kin_by_blood(Relative, Person)
    ;   kin_by_blood(Person, Relative)
    ),
    Relative \== Person.

%! kin_narrowed(?Cousin, ?Person, ?Degree, ?Removed)
%  Cousin and Person may be cousins of this kind. Given the kind and one of the two, only those
%  at that distance are tried, and not the whole family.
kin_narrowed(Cousin, Person, Degree, Removed) :-
    (   integer(Degree), integer(Removed), nonvar(Person), var(Cousin)
    ->  kin_at_distance(Person, Degree, Removed, Cousin)
    ;   integer(Degree), integer(Removed), nonvar(Cousin), var(Person)
    ->  kin_at_distance(Cousin, Degree, Removed, Person)
    ;   true
    ).

%! kin_at_distance(+Person, +Degree, +Removed, -Kin)
%  Lines from Person and Kin meet at the heights that cousins of this kind have.
kin_at_distance(Person, Degree, Removed, Kin) :-
    Short is Degree + 1,
    Long is Short + Removed,
    member(Up-Down, [Short-Long, Long-Short]),
    kin_height(Person, Ancestor, Height),
    Height =:= Up,
    kin_depth(Ancestor, Kin, Depth),
    Depth =:= Down.

:- table kin_depth/3, kin_by_blood/2.

%! kin_depth(+Ancestor, -Person, -Depth)
%  Person stands Depth generations below Ancestor.
kin_depth(Ancestor, Ancestor, 0).
kin_depth(Ancestor, Child, Depth) :-
    kin_depth(Ancestor, Parent, Higher),
    parent(Parent, Child),
    kin_parent(Parent, Child),
    Depth is Higher + 1.

%! kin_by_blood(?Person, ?Kin)
%  Kin is an ancestor of Person, or descends from one of them or from Person.
kin_by_blood(Person, Kin) :- ancestor(Kin, Person).
kin_by_blood(Person, Kin) :- parent(Person, Kin).
kin_by_blood(Person, Kin) :- kin_by_blood(Person, Parent), parent(Parent, Kin).

%! kin_ties(+Relative, +Person, -Ties)
%  Ties holds the ties between Relative and Person, with those of the fewest steps first.
kin_ties(Relative, Person, Ties) :-
    findall(tie(Steps, Shorter, Ancestor, Up, Down),
            (   (   kin_meeting(Relative, Person, Ancestor, Up, Down)
                ;   kin_meeting(Person, Relative, Ancestor, Down, Up)
                ),
                Steps is Up + Down,
                Shorter is min(Up, Down)
            ),
            Found),
    sort(Found, Ties).

%! kin_meeting(+Climber, +Person, -Ancestor, -Up, -Down)
%  A line from Climber first meets the pedigree of Person at Ancestor.
kin_meeting(Climber, Person, Ancestor, Up, Down) :-
    kin_pedigree(Person, Pedigree),
    kin_climb([Climber], 0, Pedigree, Ancestor-Up-Down).

%! kin_climb(+Generation, +Height, +Pedigree, -Meeting)
%  Meeting is where one of Generation, or a line above them, comes to Pedigree.
kin_climb(Generation, Height, Pedigree, Ancestor-Height-Down) :-
    member(Ancestor, Generation),
    get_assoc(Ancestor, Pedigree, Heights),
    member(Down, Heights).
kin_climb(Generation, Height, Pedigree, Meeting) :-
    findall(Parent,
            (   member(Child, Generation),
                \+ get_assoc(Child, Pedigree, _),
                kin_parent(Parent, Child)
            ),
            Found),
    sort(Found, [First|Others]),
    Higher is Height + 1,
    kin_climb([First|Others], Higher, Pedigree, Meeting).

:- table kin_pedigree/2, kin_height/3, kin_parent/2.

%! kin_pedigree(+Person, -Pedigree)
%  Pedigree maps Person and each ancestor to the heights at which they stand.
kin_pedigree(Person, Pedigree) :-
    findall(Ancestor-Height, kin_height(Person, Ancestor, Height), Found),
    sort(Found, Sorted),
    group_pairs_by_key(Sorted, Groups),
    list_to_assoc(Groups, Pedigree).

%! kin_height(+Person, -Ancestor, -Height)
%  Ancestor stands Height generations above Person.
kin_height(Person, Person, 0).
kin_height(Person, Ancestor, Height) :-
    kin_height(Person, Child, Lower),
    kin_parent(Ancestor, Child),
    Height is Lower + 1.

%! kin_parent(-Parent, +Child)
%  Parent is a parent of Child, and not a descendant too. A line round a circle would have no top.
kin_parent(Parent, Child) :-
    parent(Parent, Child),
    \+ ( ancestor(Ancestor, Parent), Ancestor == Child ).
