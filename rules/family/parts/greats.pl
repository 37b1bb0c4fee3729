% The great- relations, each one generation further than its namesake in family.pl. Further still,
% relationship/3 has the names.

:- table great_grandparent/2, great_grandchild/2.

%! great_grandparent(?Elder, ?Child)
%  Elder is a great-grandparent of Child.
great_grandparent(Elder, Child) :- parent(Parent, Child), grandparent(Elder, Parent).

%! great_grandfather(?Man, ?Child)
%  Man is a great-grandfather of Child.
great_grandfather(Man, Child) :- great_grandparent(Man, Child), male(Man).

%! great_grandmother(?Woman, ?Child)
%  Woman is a great-grandmother of Child.
great_grandmother(Woman, Child) :- great_grandparent(Woman, Child), female(Woman).

%! great_grandchild(?Child, ?Elder)
%  Child is a great-grandchild of Elder.
great_grandchild(Child, Elder) :- grandchild(Parent, Elder), parent(Parent, Child).

%! great_grandson(?Man, ?Elder)
%  Man is a great-grandson of Elder.
great_grandson(Man, Elder) :- great_grandchild(Man, Elder), male(Man).

%! great_granddaughter(?Woman, ?Elder)
%  Woman is a great-granddaughter of Elder.
great_granddaughter(Woman, Elder) :- great_grandchild(Woman, Elder), female(Woman).


% The siblings of grandparents, and the grandchildren of siblings.

:- table great_uncle/2, great_aunt/2, great_nephew/2, great_niece/2.

%! great_uncle(?Uncle, ?Child)
%  Uncle is a great-uncle of Child.
great_uncle(Uncle, Child) :- grandparent(Grandparent, Child), brother(Uncle, Grandparent).

%! great_aunt(?Aunt, ?Child)
%  Aunt is a great-aunt of Child.
great_aunt(Aunt, Child) :- grandparent(Grandparent, Child), sister(Aunt, Grandparent).

%! great_nephew(?Nephew, ?Person)
%  Nephew is a great-nephew of Person.
great_nephew(Nephew, Person) :- sibling(Sibling, Person), grandson(Nephew, Sibling).

%! great_niece(?Niece, ?Person)
%  Niece is a great-niece of Person.
great_niece(Niece, Person) :- sibling(Sibling, Person), granddaughter(Niece, Sibling).
