-- A deck of format 1, which every later release must open. Never make it again.
PRAGMA application_id = 1214399595;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE cards (
    id INTEGER PRIMARY KEY, position TEXT NOT NULL UNIQUE, fen TEXT NOT NULL, last_move TEXT,
    answers TEXT NOT NULL, needs_mate INTEGER NOT NULL, hint TEXT NOT NULL, reason TEXT NOT NULL,
    due TEXT, state INTEGER, step INTEGER, stability REAL, difficulty REAL, answered TEXT);
INSERT INTO "cards" VALUES(1,'4k3/1r6/8/8/4N3/8/4P3/4K3 w - -','4k3/1r6/8/8/4N3/8/4P3/4K3 w - - 0 1',NULL,'e4d6',0,'Look at your knight on e4. The idea: attack two pieces at once.','The knight forks the king on e8 and the rook on b7. 1. Nd6+ Kd7 2. Nxb7 wins the rook.','2030-01-03T00:00:00+00:00',2,NULL,2.3065,2.11810397045901588342e+00,'2030-01-01T00:00:00+00:00');
INSERT INTO "cards" VALUES(2,'6k1/5ppp/8/8/8/8/5PPP/RR4K1 w - -','6k1/5ppp/8/8/8/8/5PPP/RR4K1 w - - 0 1',NULL,'b1b8 a1a8',1,'Look at your rook on b1. The idea: give mate.','The rook delivers checkmate: the king on g8 has no escape. Rb8# is a back-rank mate: the king is shut in by its own men.',NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE games (
    id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, title TEXT NOT NULL, date TEXT,
    names TEXT NOT NULL, moves TEXT NOT NULL);
INSERT INTO "games" VALUES(1,'2fae71f76515b67875101041f46ca84e','Ann v Bo (game 1)',NULL,'["Ann"]','[{"ply":1,"number":1,"side":"white","move":"e1d2","san":"Kd2","phase":"endgame","score":{"cp":0},"chance":50.0,"lost":47.1,"mark":"blunder","book":false,"best":{"move":"e4d6","san":"Nd6+","idea":"fork","source":"hornbook:motifs.pl:10","text":"The knight forks the king on e8 and the rook on b7. 1. Nd6+ Kd7 2. Nxb7 wins the rook.","line":["e4d6","e8d7","d6b7","d7c6","b7c5","c6d5","e1f2","d5c4","c5e4"],"score":{"cp":956}},"missed":{"move":"e4d6","san":"Nd6+","idea":"fork","source":"hornbook:motifs.pl:10","text":"The knight forks the king on e8 and the rook on b7. 1. Nd6+ Kd7 2. Nxb7 wins the rook.","line":["e4d6","e8d7","d6b7","d7c6","b7c5","c6d5","e1f2","d5c4","c5e4"]},"allowed":null,"cautions":[],"text":"Blunder. It lets the rook on b7 get away. It misses Nd6+. The knight forks the king on e8 and the rook on b7. 1. Nd6+ Kd7 2. Nxb7 wins the rook.","praise":null,"cause":{"idea":"gives_up_threat","source":"hornbook:exchanges.pl:168","text":"It lets the rook on b7 get away.","holds":null}}]');
INSERT INTO "games" VALUES(2,'d4a656234f128d1695644adf57c2659d','Ann v Bo (game 2)',NULL,'["Ann"]','[{"ply":1,"number":1,"side":"white","move":"e1f2","san":"Kf2","phase":"endgame","score":{"cp":24},"chance":52.2,"lost":44.7,"mark":"blunder","book":false,"best":{"move":"e4d6","san":"Nd6+","idea":"fork","source":"hornbook:motifs.pl:10","text":"The knight forks the king on e8 and the rook on b7. 1. Nd6+ Kd7 2. Nxb7 wins the rook.","line":["e4d6","e8d7","d6b7","d7e6","e1f2","e6d5","f2f3","d5d4","b7d6","d4d5"],"score":{"cp":938}},"missed":{"move":"e4d6","san":"Nd6+","idea":"fork","source":"hornbook:motifs.pl:10","text":"The knight forks the king on e8 and the rook on b7. 1. Nd6+ Kd7 2. Nxb7 wins the rook.","line":["e4d6","e8d7","d6b7","d7e6","e1f2","e6d5","f2f3","d5d4","b7d6","d4d5"]},"allowed":null,"cautions":[],"text":"Blunder. It lets the rook on b7 get away. It misses Nd6+. The knight forks the king on e8 and the rook on b7. 1. Nd6+ Kd7 2. Nxb7 wins the rook.","praise":null,"cause":{"idea":"gives_up_threat","source":"hornbook:exchanges.pl:168","text":"It lets the rook on b7 get away.","holds":null}}]');
INSERT INTO "games" VALUES(3,'fce94b7218e0aca8262794e894559ca1','Ann v Bo (game 3)',NULL,'["Ann"]','[{"ply":1,"number":1,"side":"white","move":"h2h3","san":"h3","phase":"endgame","score":{"cp":846},"chance":95.8,"lost":4.2,"mark":null,"book":false,"best":{"move":"b1b8","san":"Rb8#","idea":"mate_in_1","source":"hornbook:mates.pl:8","text":"The rook delivers checkmate: the king on g8 has no escape. Rb8# is a back-rank mate: the king is shut in by its own men.","line":["b1b8"],"score":{"mate":1}},"missed":{"move":"b1b8","san":"Rb8#","idea":"mate_in_1","source":"hornbook:mates.pl:8","text":"The rook delivers checkmate: the king on g8 has no escape. Rb8# is a back-rank mate: the king is shut in by its own men.","line":["b1b8"]},"allowed":null,"cautions":[],"text":"It misses Rb8#. The rook delivers checkmate: the king on g8 has no escape. Rb8# is a back-rank mate: the king is shut in by its own men.","praise":null,"cause":null}]');
CREATE TABLE grades (
    card INTEGER NOT NULL REFERENCES cards, time TEXT NOT NULL, rating INTEGER NOT NULL);
INSERT INTO "grades" VALUES(1,'2030-01-01T00:00:00+00:00',3);
CREATE TABLE mistakes (
    card INTEGER NOT NULL REFERENCES cards, game INTEGER NOT NULL REFERENCES games,
    move TEXT NOT NULL, fault TEXT NOT NULL, PRIMARY KEY (card, game, move));
INSERT INTO "mistakes" VALUES(1,1,'e1d2','It lets the rook on b7 get away.');
INSERT INTO "mistakes" VALUES(1,2,'e1f2','It lets the rook on b7 get away.');
INSERT INTO "mistakes" VALUES(2,3,'h2h3','');
CREATE TABLE names (name TEXT PRIMARY KEY);
INSERT INTO "names" VALUES('Ann');
CREATE INDEX grades_by_card ON grades (card);
COMMIT;
