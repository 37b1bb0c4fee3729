% The search for ties by descent.
%
% Where cousins marry, lines double with every generation, so the search never follows them one by
% one. It compares two pedigrees, each of which says how many generations above a person every
% ancestor stands, and traces only the lines that it returns.
%
% Siblings share their grandparents too, but that does not make them cousins. So at least one of the
% two lines of a tie must have no shared ancestor below its top.

%! kin_tie(+Relative, +Person, -Name, -Ancestor, -Tie)
%  Relative and Person have a common ancestor. Tie is as kin_descent/3 takes it, and the closest
%  comes first. A removed cousin has the same Name whichever line is the longer, so such a tie is
%  not given both ways.
%  @not No common ancestor is recorded for Relative and Person.
%  @hidden
kin_tie(Relative, Person, Name, Ancestor, tie(Ancestor, Up, Down, Ancestors)) :-
    kin_meetings(Relative, Person, Meetings),
    member(at(Steps, Shorter, Ancestor, Up, Down), Meetings),
    \+ ( Up > Down, Down > 1, memberchk(at(Steps, Shorter, Ancestor, Down, Up), Meetings) ),
    findall(Each, member(at(_, _, Each, Up, Down), Meetings), Ancestors),
    kin_name(Up, Down, Relative, Person, Name).

%! kin_meetings(+Relative, +Person, -Meetings)
%  Meetings lists where the lines of Relative and Person meet, with the fewest steps first.
kin_meetings(Relative, Person, Meetings) :-
    findall(at(Steps, Shorter, Ancestor, Up, Down),
            (   (   kin_meeting(Relative, Person, Ancestor, Up, Down)
                ;   kin_meeting(Person, Relative, Ancestor, Down, Up)
                ),
                Steps is Up + Down,
                Shorter is min(Up, Down)
            ),
            Found),
    sort(Found, Meetings).

%! kin_meeting(+Climber, +Person, -Ancestor, -Up, -Down)
%  A line that climbs from Climber first meets the pedigree of Person at Ancestor.
kin_meeting(Climber, Person, Climber, 0, Down) :-
    kin_pedigree(Person, Other),
    get_assoc(Climber, Other, Downs),
    member(Down, Downs).
kin_meeting(Climber, Person, Ancestor, Up, Down) :-
    kin_pedigree(Climber, Own),
    kin_pedigree(Person, Other),
    gen_assoc(Child, Own, Heights),
    \+ get_assoc(Child, Other, _),
    kin_parent(Ancestor, Child),
    get_assoc(Ancestor, Other, Downs),
    member(Height, Heights),
    Up is Height + 1,
    member(Down, Downs).


% The people along a line.

%! kin_first_heir(+Ancestor, +Person, +Length, +Relative, -Heir, -Rest)
%  A line from Ancestor to Person starts with Heir. It is Length generations long, and Rest of them
%  are left. Where it can, it parts at once from the ancestors of Relative.
%  @hidden
kin_first_heir(Ancestor, Person, Length, Relative, Heir, Rest) :-
    kin_pedigree(Person, Own),
    kin_pedigree(Relative, Other),
    succ(Rest, Length),
    (   kin_child_at(Rest, Ancestor, Own, Heir),
        \+ get_assoc(Heir, Other, _)
    ->  true
    ;   once(kin_child_at(Rest, Ancestor, Own, Heir))
    ).

%! kin_next_heir(+Ancestor, +Person, +Length, -Heir, -Rest)
%  A line from Ancestor to Person goes on with Heir. Any child will do who keeps it to its Length.
%  @hidden
kin_next_heir(Ancestor, Person, Length, Heir, Rest) :-
    succ(Rest, Length),
    kin_pedigree(Person, Pedigree),
    once(kin_child_at(Rest, Ancestor, Pedigree, Heir)).

%! kin_child_at(+Height, +Parent, +Pedigree, -Child)
%  Child is a child of Parent who stands at Height in Pedigree.
kin_child_at(Height, Parent, Pedigree, Child) :-
    parent(Parent, Child),
    get_assoc(Child, Pedigree, Heights),
    memberchk(Height, Heights).


% Pedigrees.

:- table kin_pedigree/2, kin_height/3, kin_depth/3, kin_parent/2.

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

%! kin_depth(+Ancestor, -Person, -Depth)
%  Person stands Depth generations below Ancestor.
kin_depth(Ancestor, Ancestor, 0).
kin_depth(Ancestor, Child, Depth) :-
    kin_depth(Ancestor, Parent, Higher),
    parent(Parent, Child),
    kin_parent(Parent, Child),
    Depth is Higher + 1.

%! kin_parent(-Parent, +Child)
%  Parent is a parent of Child, and not a descendant too. A line round a circle would have no top.
kin_parent(Parent, Child) :-
    parent(Parent, Child),
    \+ ( ancestor(Ancestor, Parent), Ancestor == Child ).


% Whom to try, when a question leaves one of the two people open.

%! kin_blood_pair(?Relative, ?Person)
%  Relative and Person may share blood. The search starts from whichever is known.
%  @not No parent or child of Person is known.
%  @not No parent or child of Relative is known.
%  @not Nobody's parent is known.
%  @hidden
kin_blood_pair(Relative, Person) :-
    (   nonvar(Relative), nonvar(Person)
    ->  true
    ;   nonvar(Relative)
    ->  kin_by_blood(Relative, Person)
    ;   kin_by_blood(Person, Relative)
    ).

:- table kin_by_blood/2.

%! kin_by_blood(?Person, ?Kin)
%  Kin is an ancestor of Person, or descends from one of them or from Person.
kin_by_blood(Person, Kin) :- ancestor(Kin, Person).
kin_by_blood(Person, Kin) :- parent(Person, Kin).
kin_by_blood(Person, Kin) :- kin_by_blood(Person, Parent), parent(Parent, Kin).

%! kin_cousin_pair(?Cousin, ?Person, ?Degree, ?Removed)
%  Cousin and Person may be cousins of this kind. Given the kind and one of the two, only those at
%  that distance are tried, and not the whole family.
%  @not No known line of descent leads from Person to such a cousin.
%  @not No known line of descent leads from Cousin to such a cousin.
%  @not Nobody's parent is known.
%  @hidden
kin_cousin_pair(Cousin, Person, Degree, Removed) :-
    (   integer(Degree), integer(Removed), nonvar(Person), var(Cousin)
    ->  distinct(Cousin, kin_at_distance(Person, Degree, Removed, Cousin))
    ;   integer(Degree), integer(Removed), nonvar(Cousin), var(Person)
    ->  distinct(Person, kin_at_distance(Cousin, Degree, Removed, Person))
    ;   kin_blood_pair(Cousin, Person)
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
    Depth =:= Down,
    Kin \== Person.
