% The repertoire: named openings, as cases to recognise and follow.
%
% Moves lead to the position that earns the name, and MainLine goes on from there. Only positions
% count, so any order of moves will do. Where lines part, the one that stands first is the main one.
% A plan completes the sentence "White plans to" or "Black plans to".
%
% A file given with --rules may add facts of the same form, and they come before these.

%! opening(?Eco, ?Name, ?Moves, ?MainLine, ?White, ?Black)
%  Name arises after Moves, and usually goes on with MainLine.

% 1. e4 e5

opening('C20', "King's Pawn Game", "1. e4 e5", "2. Nf3",
    "attack e5, castle early and open the centre with d4",
    "hold e5, develop quickly and free the game with d5").
opening('C40', "King's Knight Opening", "1. e4 e5 2. Nf3", "Nc6",
    "press on e5, bring out the king's bishop and castle",
    "guard e5 or hit back at e4, and develop the kingside").
opening('C44', "King's Knight Opening: Normal Variation", "1. e4 e5 2. Nf3 Nc6", "3. Bb5",
    "bring out the king's bishop, castle and challenge e5 with d4",
    "keep e5 guarded while the kingside develops").
opening('C60', "Ruy Lopez", "1. e4 e5 2. Nf3 Nc6 3. Bb5", "a6",
    "press on the guard of e5, castle and build a centre with c3 and d4",
    "hold e5, and drive the bishop off with a6 and b5 or hit e4 with Nf6").
opening('C70', "Ruy Lopez: Morphy Defense", "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6",
    "4. Ba4 Nf6 5. O-O Be7",
    "keep the bishop, castle, guard e4 and prepare c3 and d4",
    "develop with Nf6, keeping b5 in hand for when e5 is really threatened").
opening('C84', "Ruy Lopez: Closed", "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7",
    "6. Re1 b5 7. Bb3 d6 8. c3 O-O 9. h3 Na5 10. Bc2 c5 11. d4 Qc7",
    "play c3 and d4, and bring the queen's knight by d2 and f1 to the kingside",
    "hold e5 with d6, and gain queenside space with b5 and c5").
opening('C89', "Ruy Lopez: Marshall Attack",
    "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 O-O 8. c3 d5",
    "9. exd5 Nxd5 10. Nxe5 Nxe5 11. Rxe5 c6 12. d4 Bd6 13. Re1 Qh4 14. g3 Qh3",
    "take the pawn, weather the attack and get the queenside pieces out",
    "give up e5 and attack the king with Bd6 and Qh4").
opening('C80', "Ruy Lopez: Open", "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Nxe4",
    "6. d4 b5 7. Bb3 d5 8. dxe5 Be6 9. c3 Bc5",
    "regain the pawn, challenge the knight on e4 and press on d5",
    "return the pawn for active pieces, backing the knight with d5").
opening('C68', "Ruy Lopez: Exchange Variation", "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6",
    "dxc6 5. O-O f6 6. d4 exd4 7. Nxd4 c5 8. Nb3 Qxd1 9. Rxd1",
    "trade down to an ending where the healthy kingside majority tells",
    "open the game for the two bishops").
opening('C65', "Ruy Lopez: Berlin Defense", "1. e4 e5 2. Nf3 Nc6 3. Bb5 Nf6",
    "4. O-O Nxe4 5. d4 Nd6 6. Bxc6 dxc6 7. dxe5 Nf5 8. Qxd8+ Kxd8",
    "play for a kingside majority in the ending, or keep the pieces on with d3",
    "hit e4, accept doubled pawns and rely on the two bishops").
opening('C50', "Italian Game", "1. e4 e5 2. Nf3 Nc6 3. Bc4", "Bc5",
    "aim at f7, castle and prepare d4 with c3",
    "develop with Bc5 or Nf6, watch f7 and look for d5").
opening('C50', "Italian Game: Giuoco Piano", "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5",
    "4. c3 Nf6 5. d3 d6 6. O-O O-O 7. Re1 a6",
    "build up with c3 and d3, and push d4 when ready",
    "keep the bishop on its diagonal to f2, hold e5 and prepare d5").
opening('C51', "Italian Game: Evans Gambit", "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. b4",
    "Bxb4 5. c3 Ba5 6. d4 d6 7. Qb3 Qd7",
    "give a pawn to play c3 and d4 with gain of time, and attack f7",
    "take the pawn, and return it if that completes development").
opening('C55', "Italian Game: Two Knights Defense", "1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6",
    "4. d3 Be7 5. O-O O-O 6. Re1 d6",
    "guard e4 and build slowly, or go for f7 at once with Ng5",
    "hit e4, develop fast and strike with d5").
opening('C57', "Italian Game: Two Knights Defense, Knight Attack",
    "1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6 4. Ng5",
    "d5 5. exd5 Na5 6. Bb5+ c6 7. dxc6 bxc6 8. Be2 h6 9. Nf3 e4 10. Ne5",
    "win a pawn by the attack on f7, and then catch up in development",
    "block with d5 and give a pawn to chase White's pieces about").
opening('C44', "Scotch Game", "1. e4 e5 2. Nf3 Nc6 3. d4",
    "exd4 4. Nxd4 Nf6 5. Nxc6 bxc6 6. e5 Qe7 7. Qe2 Nd5 8. c4",
    "open the centre at once and use the extra space",
    "take on d4, develop with threats to d4 and e4, and break with d5").
opening('C44', "Scotch Game: Scotch Gambit", "1. e4 e5 2. Nf3 Nc6 3. d4 exd4 4. Bc4",
    "Nf6 5. e5 d5 6. Bb5 Ne4 7. Nxd4 Bd7",
    "leave d4 for later and develop with threats against f7",
    "develop rather than cling to the pawn, and answer e5 with d5").
opening('C47', "Four Knights Game", "1. e4 e5 2. Nf3 Nc6 3. Nc3 Nf6",
    "4. Bb5 Bb4 5. O-O O-O 6. d3 d6 7. Bg5 Bxc3 8. bxc3",
    "develop soundly, then press on e5 with Bb5 or open up with d4",
    "keep pace in development and counter against e4").
opening('C44', "Ponziani Opening", "1. e4 e5 2. Nf3 Nc6 3. c3",
    "Nf6 4. d4 Nxe4 5. d5 Ne7 6. Nxe5 Ng6",
    "build a full centre with d4",
    "hit e4 while the pawn on c3 keeps the knight from guarding it").
opening('C42', "Petrov's Defense", "1. e4 e5 2. Nf3 Nf6",
    "3. Nxe5 d6 4. Nf3 Nxe4 5. d4 d5 6. Bd3 Nc6 7. O-O Be7 8. c4",
    "take on e5, then undermine Black's knight on e4 with c4 and Re1",
    "drive the knight back with d6 before taking e4, and develop freely").
opening('C41', "Philidor Defense", "1. e4 e5 2. Nf3 d6",
    "3. d4 exd4 4. Nxd4 Nf6 5. Nc3 Be7 6. Be2 O-O",
    "take space with d4 and develop freely",
    "stay compact with Nf6 and Be7, castle and then press on e4").
opening('C25', "Vienna Game", "1. e4 e5 2. Nc3", "Nf6 3. Bc4 Nc6 4. d3 Na5",
    "control d5 and keep the f-pawn free to advance",
    "develop with Nf6 and answer f4 with d5").
opening('C29', "Vienna Game: Vienna Gambit", "1. e4 e5 2. Nc3 Nf6 3. f4",
    "d5 4. fxe5 Nxe4 5. Nf3 Be7 6. d4 O-O",
    "trade the f-pawn for e5 and use the open f-file",
    "strike back with d5 and post a knight on e4").
opening('C23', "Bishop's Opening", "1. e4 e5 2. Bc4", "Nf6 3. d3 c6 4. Nf3 d5 5. Bb3 Bd6",
    "aim at f7 and d5, and choose later between Nf3 and f4",
    "hit e4 with Nf6 and take the centre with c6 and d5").
opening('C30', "King's Gambit", "1. e4 e5 2. f4", "exf4",
    "lure the e-pawn away, take the centre and attack on the f-file",
    "take the pawn or counter with d5, and use White's loosened king").
opening('C33', "King's Gambit Accepted", "1. e4 e5 2. f4 exf4", "3. Nf3 g5 4. h4 g4 5. Ne5 Nf6",
    "play d4, win back f4 and attack f7",
    "hold f4 with g5, or return it with d5 for quick development").
opening('C21', "Center Game", "1. e4 e5 2. d4", "exd4 3. Qxd4 Nc6 4. Qe3 Nf6 5. Nc3 Bb4 6. Bd2 O-O",
    "open the centre, castle queenside and attack on the other wing",
    "gain time on the queen and press on e4").

% The Sicilian

opening('B20', "Sicilian Defense", "1. e4 c5", "2. Nf3",
    "open the centre with Nf3 and d4, and use the lead in development",
    "trade the c-pawn for the d-pawn and play on the c-file and the queenside").
opening('B50', "Sicilian Defense: Modern Variations", "1. e4 c5 2. Nf3 d6",
    "3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6",
    "open the centre with d4 and develop for an attack",
    "control e5, hit e4 with Nf6 and play on the c-file").
opening('B54', "Sicilian Defense: Modern Variations, Main Line",
    "1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6", "5. Nc3",
    "develop quickly and attack before Black's extra centre pawn counts",
    "press on e4 and use the half-open c-file").
opening('B90', "Sicilian Defense: Najdorf Variation",
    "1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6", "6. Be3",
    "fight for d5 and attack on the kingside",
    "take a share of the centre with e5 or e6, and expand with b5").
opening('B90', "Sicilian Defense: Najdorf Variation, English Attack",
    "1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6 6. Be3",
    "e5 7. Nb3 Be6 8. f3 Be7 9. Qd2 O-O 10. O-O-O Nbd7 11. g4 b5",
    "play f3 and Qd2, castle queenside and storm forward with g4",
    "race on the queenside with b5 and b4, and look for d5").
opening('B70', "Sicilian Defense: Dragon Variation",
    "1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 g6",
    "6. Be3 Bg7 7. f3 O-O 8. Qd2 Nc6 9. Bc4 Bd7 10. O-O-O Rc8",
    "castle queenside, open the h-file and trade off the bishop on g7",
    "attack along the long diagonal and the c-file").
opening('B56', "Sicilian Defense: Classical Variation",
    "1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 Nc6",
    "6. Bg5 e6 7. Qd2 a6 8. O-O-O Bd7",
    "hamper Black with Bg5, castle queenside and press on d6",
    "develop first, then attack on the queenside with a6 and b5").
opening('B80', "Sicilian Defense: Scheveningen Variation",
    "1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 e6", "6. Be2 Be7 7. O-O O-O 8. f4 Nc6 9. Be3",
    "use the extra space for a kingside advance with f4 or g4",
    "hold the small centre on d6 and e6, and counter with a6 and b5").
opening('B51', "Sicilian Defense: Moscow Variation", "1. e4 c5 2. Nf3 d6 3. Bb5+",
    "Bd7 4. Bxd7+ Qxd7 5. O-O Nf6 6. Re1 Nc6 7. c3 e6 8. d4",
    "castle quickly and take the centre with c3 and d4, or with c4",
    "block the check, develop easily and meet d4 with d5").
opening('B30', "Sicilian Defense: Old Sicilian", "1. e4 c5 2. Nf3 Nc6",
    "3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 e5",
    "open the centre with d4, or press on the knight with Bb5",
    "watch d4 and e5, and choose later between e5, g6 and d6").
opening('B32', "Sicilian Defense: Open", "1. e4 c5 2. Nf3 Nc6 3. d4 cxd4 4. Nxd4", "Nf6 5. Nc3",
    "develop quickly and attack before Black's extra centre pawn counts",
    "press on e4 and d4, and use the half-open c-file").
opening('B33', "Sicilian Defense: Lasker-Pelikan Variation",
    "1. e4 c5 2. Nf3 Nc6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 e5",
    "6. Ndb5 d6 7. Bg5 a6 8. Na3 b5 9. Nd5 Be7 10. Bxf6 Bxf6 11. c3",
    "settle a knight on d5 and press on the backward d-pawn",
    "chase the knight to a3, and use the two bishops and the break f5").
opening('B32', "Sicilian Defense: Accelerated Dragon", "1. e4 c5 2. Nf3 Nc6 3. d4 cxd4 4. Nxd4 g6",
    "5. c4 Bg7 6. Be3 Nf6 7. Nc3 O-O 8. Be2 d6 9. O-O Bd7",
    "keep d5 under control, best of all with c4",
    "press on d4 from g7, and play d5 in one move if allowed").
opening('B30', "Sicilian Defense: Nyezhmetdinov-Rossolimo Attack", "1. e4 c5 2. Nf3 Nc6 3. Bb5",
    "g6 4. O-O Bg7 5. Re1 e5 6. Bxc6 dxc6 7. d3",
    "castle fast, then double Black's pawns or build with c3 and d4",
    "grip d4 and make use of the two bishops if White takes on c6").
opening('B40', "Sicilian Defense: French Variation", "1. e4 c5 2. Nf3 e6", "3. d4 cxd4 4. Nxd4 Nc6",
    "open the centre with d4 and probe the dark squares",
    "keep the king's bishop free to come out, and prepare d5").
opening('B44', "Sicilian Defense: Taimanov Variation", "1. e4 c5 2. Nf3 e6 3. d4 cxd4 4. Nxd4 Nc6",
    "5. Nc3 Qc7 6. Be3 a6 7. Qd2 Nf6 8. O-O-O",
    "develop fast and use the dark squares and the extra space",
    "play Qc7, a6 and Nf6, with pressure on e4 from Bb4 or b5").
opening('B41', "Sicilian Defense: Kan Variation", "1. e4 c5 2. Nf3 e6 3. d4 cxd4 4. Nxd4 a6",
    "5. Bd3 Nf6 6. O-O Qc7 7. Qe2 d6 8. c4",
    "take space with c4 and aim the pieces at the kingside",
    "stay flexible behind a low wall of pawns, and break with b5 or d5").
opening('B22', "Sicilian Defense: Alapin Variation", "1. e4 c5 2. c3",
    "Nf6 3. e5 Nd5 4. d4 cxd4 5. Nf3 Nc6 6. cxd4 d6",
    "play d4 and take back with a pawn, keeping a broad centre",
    "hit e4 at once with Nf6 or d5, and then press on d4").
opening('B23', "Sicilian Defense: Closed", "1. e4 c5 2. Nc3",
    "Nc6 3. g3 g6 4. Bg2 Bg7 5. d3 d6 6. Be3",
    "keep the centre shut and advance on the kingside with f4",
    "hold d4 and push the b-pawn on the queenside").
opening('B21', "Sicilian Defense: Smith-Morra Gambit", "1. e4 c5 2. d4 cxd4 3. c3",
    "dxc3 4. Nxc3 Nc6 5. Nf3 d6 6. Bc4 e6 7. O-O Nf6 8. Qe2 Be7 9. Rd1 e5",
    "give a pawn for quick development and rooks on the c- and d-files",
    "take the pawn, shut the lines with d6 and e6, and trade pieces").

% The French and the Caro-Kann

opening('C00', "French Defense", "1. e4 e6", "2. d4 d5 3. Nc3",
    "take space in the centre and use it on the kingside",
    "challenge e4 with d5, and then attack d4 with c5").
opening('C10', "French Defense: Paulsen Variation", "1. e4 e6 2. d4 d5 3. Nc3", "Nf6",
    "guard e4 with a piece and advance e5 when it gains time",
    "press on e4 with Nf6 or Bb4, and then strike with c5").
opening('C11', "French Defense: Classical Variation", "1. e4 e6 2. d4 d5 3. Nc3 Nf6",
    "4. e5 Nfd7 5. f4 c5 6. Nf3 Nc6 7. Be3",
    "push e5, hold d4 and prepare a kingside attack",
    "provoke e5, then wear down the pawn chain with c5 and f6").
opening('C15', "French Defense: Winawer Variation", "1. e4 e6 2. d4 d5 3. Nc3 Bb4",
    "4. e5 c5 5. a3 Bxc3+ 6. bxc3 Ne7 7. Qg4",
    "use the dark squares that the bishop has left, starting with g7",
    "double the c-pawns and attack them and d4").
opening('C10', "French Defense: Rubinstein Variation", "1. e4 e6 2. d4 d5 3. Nc3 dxe4",
    "4. Nxe4 Nd7 5. Nf3 Ngf6 6. Nxf6+ Nxf6 7. Bd3 c5",
    "use the extra space and free development against the king",
    "trade knights on f6 and level the centre with c5").
opening('C03', "French Defense: Tarrasch Variation", "1. e4 e6 2. d4 d5 3. Nd2",
    "c5 4. exd5 Qxd5 5. Ngf3 cxd4 6. Bc4 Qd6 7. O-O Nf6 8. Nb3 Nc6",
    "avoid the pin on c3 and keep the c-pawn free to back d4",
    "strike with c5 while the knight on d2 is in White's way").
opening('C02', "French Defense: Advance Variation", "1. e4 e6 2. d4 d5 3. e5",
    "c5 4. c3 Nc6 5. Nf3 Qb6 6. a3",
    "hold d4 and e5, and use the space on the kingside",
    "pile up on d4 with c5, Nc6 and Qb6, and break with f6").
opening('C01', "French Defense: Exchange Variation", "1. e4 e6 2. d4 d5 3. exd5",
    "exd5 4. Nf3 Nf6 5. Bd3 Bd6 6. O-O O-O",
    "develop simply and be first on the open e-file",
    "bring out the freed queen's bishop and contest the e-file").
opening('B10', "Caro-Kann Defense", "1. e4 c6", "2. d4 d5 3. e5",
    "take the centre and keep a lead in space",
    "challenge e4 with d5, and bring the queen's bishop out before e6").
opening('B12', "Caro-Kann Defense: Advance Variation", "1. e4 c6 2. d4 d5 3. e5",
    "Bf5 4. Nf3 e6 5. Be2 c5 6. Be3",
    "keep the wedge on e5 and develop behind it",
    "put the bishop on f5, then undermine d4 with e6 and c5").
opening('B18', "Caro-Kann Defense: Classical Variation",
    "1. e4 c6 2. d4 d5 3. Nc3 dxe4 4. Nxe4 Bf5",
    "5. Ng3 Bg6 6. h4 h6 7. Nf3 Nd7 8. h5 Bh7 9. Bd3 Bxd3 10. Qxd3 e6",
    "gain space by chasing the bishop, and castle queenside",
    "develop without weaknesses and free the game with c5").
opening('B13', "Caro-Kann Defense: Exchange Variation", "1. e4 c6 2. d4 d5 3. exd5",
    "cxd5 4. Bd3 Nc6 5. c3 Nf6 6. Bf4 Bg4",
    "control e5 and turn the pieces towards the kingside",
    "develop the queen's bishop and push the b-pawn against c3").
opening('B13', "Caro-Kann Defense: Panov Attack", "1. e4 c6 2. d4 d5 3. exd5 cxd5 4. c4",
    "Nf6 5. Nc3 e6 6. Nf3 Bb4 7. cxd5 Nxd5",
    "accept an isolated d-pawn for open lines and active pieces",
    "blockade on d5 and trade down against the d-pawn").

% Other answers to 1. e4

opening('B00', "King's Pawn Game", "1. e4", "e5",
    "hold the centre, bring out the kingside pieces and castle early",
    "claim a share of the centre or strike at e4, and develop").
opening('B01', "Scandinavian Defense", "1. e4 d5",
    "2. exd5 Qxd5 3. Nc3 Qa5 4. d4 Nf6 5. Nf3 c6 6. Bc4 Bf5",
    "take on d5, gain time for development and play d4",
    "remove the e-pawn, get the queen's bishop out and settle with c6 and e6").
opening('B01', "Scandinavian Defense: Modern Variation", "1. e4 d5 2. exd5 Nf6",
    "3. d4 Nxd5 4. Nf3 g6 5. c4 Nb6",
    "let the pawn go and take the centre with d4 and c4",
    "take back with the knight and press on d4 with the pieces").
opening('B02', "Alekhine Defense", "1. e4 Nf6",
    "2. e5 Nd5 3. d4 d6 4. Nf3 Bg4 5. Be2 e6 6. O-O Be7",
    "gain space by chasing the knight, without overreaching",
    "lure the pawns forward and then undermine them with d6").
opening('B00', "Pirc Defense", "1. e4 d6", "2. d4 Nf6 3. Nc3 g6",
    "take the centre with d4 and develop behind it",
    "hit e4 with Nf6, and strike at the centre later with e5 or c5").
opening('B07', "Pirc Defense", "1. e4 d6 2. d4 Nf6 3. Nc3 g6", "4. Nf3 Bg7 5. Be2 O-O 6. O-O c6",
    "keep the broad centre, and push e5 or attack the king",
    "castle behind the bishop on g7, and hit the centre with e5 or c5").
opening('B09', "Pirc Defense: Austrian Attack", "1. e4 d6 2. d4 Nf6 3. Nc3 g6 4. f4",
    "Bg7 5. Nf3 O-O 6. Bd3 Na6 7. O-O c5",
    "roll forward with e5 or f5",
    "strike with c5 or e5 before the centre starts to move").
opening('B06', "Modern Defense", "1. e4 g6", "2. d4 Bg7 3. Nc3 d6 4. Be3 a6",
    "occupy the centre and develop behind it",
    "press on d4 from g7, and choose the pawn break later").
opening('B00', "Nimzowitsch Defense", "1. e4 Nc6", "2. Nf3 d6 3. d4 Nf6 4. Nc3 Bg4",
    "play d4, and gain time on the knight with d5",
    "press on d4 with the pieces, and follow with e5 or d5").

% 1. d4 d5

opening('A40', "Queen's Pawn Game", "1. d4", "Nf6",
    "control e5, add c4 and work towards e4",
    "keep White from an easy e4, with Nf6 or d5").
opening('D00', "Queen's Pawn Game", "1. d4 d5", "2. c4",
    "press on d5 with c4, or develop first and take hold of e5",
    "hold d5, develop and challenge d4 with c5").
opening('D06', "Queen's Gambit", "1. d4 d5 2. c4", "e6",
    "press on d5, so as to gain the centre and the c-file",
    "back d5 with e6 or c6, or take on c4 and strike back later").
opening('D30', "Queen's Gambit Declined", "1. d4 d5 2. c4 e6",
    "3. Nc3 Nf6 4. Bg5 Be7 5. e3 O-O 6. Nf3 h6 7. Bh4 b6",
    "keep up the pressure on d5 and use the c-file",
    "hold d5, castle, and free the queen's bishop and the break c5").
opening('D35', "Queen's Gambit Declined: Exchange Variation",
    "1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. cxd5",
    "exd5 5. Bg5 c6 6. e3 Be7 7. Bd3 Nbd7 8. Qc2 O-O",
    "weaken c6 with b4 and b5, or take the centre with f3 and e4",
    "use the e-file and the square e4 for play on the kingside").
opening('D38', "Queen's Gambit Declined: Ragozin Defense",
    "1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Nf3 Bb4", "5. cxd5 exd5 6. Bg5 h6 7. Bh4",
    "press on d5, and gain the two bishops if Black takes on c3",
    "use the pin to fight for e4, and follow with c5").
opening('D32', "Tarrasch Defense", "1. d4 d5 2. c4 e6 3. Nc3 c5",
    "4. cxd5 exd5 5. Nf3 Nc6 6. g3 Nf6 7. Bg2 Be7 8. O-O O-O",
    "isolate the d-pawn and attack it from g2",
    "accept an isolated pawn for space and free pieces").
opening('D20', "Queen's Gambit Accepted", "1. d4 d5 2. c4 dxc4",
    "3. Nf3 Nf6 4. e3 e6 5. Bxc4 c5 6. O-O a6",
    "win back c4 with the bishop and use the central majority",
    "let the pawn go, hit d4 with c5 and expand with a6 and b5").
opening('D10', "Slav Defense", "1. d4 d5 2. c4 c6",
    "3. Nf3 Nf6 4. Nc3 dxc4 5. a4 Bf5 6. e3 e6 7. Bxc4 Bb4 8. O-O",
    "develop, keep an eye on c4 and work towards e4",
    "hold d5 with the c-pawn, so that the queen's bishop can come out").
opening('D10', "Slav Defense: Exchange Variation", "1. d4 d5 2. c4 c6 3. cxd5",
    "cxd5 4. Nc3 Nf6 5. Bf4 Nc6 6. e3 Bf5",
    "be first on the c-file and on e5",
    "develop evenly and contest the c-file").
opening('D43', "Semi-Slav Defense", "1. d4 d5 2. c4 c6 3. Nf3 Nf6 4. Nc3 e6",
    "5. e3 Nbd7 6. Bd3 dxc4",
    "open the centre with e4 before Black's queen's bishop is free",
    "take on c4 at the right time, and follow with b5, Bb7 and c5").
opening('D47', "Semi-Slav Defense: Meran Variation",
    "1. d4 d5 2. c4 c6 3. Nf3 Nf6 4. Nc3 e6 5. e3 Nbd7 6. Bd3 dxc4 7. Bxc4 b5",
    "8. Bd3 Bb7 9. O-O a6 10. e4 c5",
    "advance in the centre with e4, and then e5 or d5",
    "put the bishop on b7 and open its diagonal with c5").
opening('D07', "Queen's Gambit Declined: Chigorin Defense", "1. d4 d5 2. c4 Nc6",
    "3. Nf3 Bg4 4. cxd5 Bxf3 5. gxf3 Qxd5 6. e3 e5",
    "gain the two bishops and a solid centre",
    "attack d4 quickly with the pieces and e5").
opening('D08', "Queen's Gambit Declined: Albin Countergambit", "1. d4 d5 2. c4 e5",
    "3. dxe5 d4 4. Nf3 Nc6 5. a3 Nge7",
    "take on e5 and surround the pawn on d4, avoiding an early e3",
    "cramp White with a pawn on d4, and regain e5 or attack").
opening('D02', "Queen's Pawn Game: London System", "1. d4 d5 2. Nf3 Nf6 3. Bf4",
    "c5 4. e3 Nc6 5. Nbd2 e6 6. c3 Bd6 7. Bg3 O-O 8. Bd3",
    "back d4 with e3 and c3, and post a knight on e5",
    "press with c5, and challenge the bishop with Bd6 or hit b2 with Qb6").
opening('D00', "Queen's Pawn Game: Accelerated London System", "1. d4 d5 2. Bf4",
    "Nf6 3. e3 c5 4. c3 Nc6 5. Nd2",
    "get the bishop out before e3, and keep a grip on e5",
    "hit d4 with c5, and b2 with Qb6").
opening('D04', "Queen's Pawn Game: Colle System", "1. d4 d5 2. Nf3 Nf6 3. e3",
    "e6 4. Bd3 c5 5. c3 Nc6 6. Nbd2 Bd6 7. O-O O-O",
    "develop with Bd3 and Nbd2, and then break with e4",
    "develop freely and press on d4 with c5").

% The Indian defences, and other answers to 1. d4

opening('A45', "Indian Defense", "1. d4 Nf6", "2. c4 e6 3. Nc3 Bb4",
    "take space with c4 and prepare e4",
    "control e4 with pieces, and choose a pawn centre later").
opening('E20', "Nimzo-Indian Defense", "1. d4 Nf6 2. c4 e6 3. Nc3 Bb4", "4. e3",
    "gain the two bishops, and open the game for them with e4",
    "hold e4 by the pin, and play against doubled c-pawns if they arise").
opening('E40', "Nimzo-Indian Defense: Rubinstein System", "1. d4 Nf6 2. c4 e6 3. Nc3 Bb4 4. e3",
    "O-O 5. Bd3 d5 6. Nf3 c5 7. O-O",
    "finish the kingside first, then question the bishop and push e4",
    "castle and strike at the centre with d5 and c5").
opening('E32', "Nimzo-Indian Defense: Classical Variation", "1. d4 Nf6 2. c4 e6 3. Nc3 Bb4 4. Qc2",
    "O-O 5. a3 Bxc3+ 6. Qxc3 b6 7. Bg5 Bb7",
    "win the two bishops without doubled pawns",
    "use the lead in development to hold e4 and open the centre").
opening('E12', "Queen's Indian Defense", "1. d4 Nf6 2. c4 e6 3. Nf3 b6",
    "4. g3 Ba6 5. b3 Bb4+ 6. Bd2 Be7 7. Bg2 c6",
    "contest the long diagonal and push d5 or e4",
    "control e4 and d5 with pieces, or bother c4 from a6").
opening('E11', "Bogo-Indian Defense", "1. d4 Nf6 2. c4 e6 3. Nf3 Bb4+",
    "4. Bd2 Qe7 5. g3 Nc6 6. Bg2 Bxd2+ 7. Nbxd2 d6",
    "keep more space and expand on the queenside",
    "trade the dark bishop, and put pawns on d6 and e5").
opening('E00', "Catalan Opening", "1. d4 Nf6 2. c4 e6 3. g3",
    "d5 4. Bg2 Be7 5. Nf3 O-O 6. O-O dxc4 7. Qc2 a6",
    "press on the queenside along the long diagonal",
    "take on c4 to gain time, and free the game with b5 or c5").
opening('E60', "Indian Defense: West Indian Defense", "1. d4 Nf6 2. c4 g6", "3. Nc3",
    "take the centre with Nc3 and e4",
    "put the bishop on g7, and attack the centre with d5, e5 or c5").
opening('E61', "King's Indian Defense", "1. d4 Nf6 2. c4 g6 3. Nc3",
    "Bg7 4. e4 d6 5. Nf3 O-O 6. Be2 e5",
    "take the whole centre with e4 and expand on the queenside",
    "castle behind the bishop on g7, and then hit the centre with e5 or c5").
opening('E94', "King's Indian Defense: Orthodox Variation",
    "1. d4 Nf6 2. c4 g6 3. Nc3 Bg7 4. e4 d6 5. Nf3 O-O 6. Be2 e5 7. O-O",
    "Nc6 8. d5 Ne7 9. Ne1 Nd7 10. Be3 f5 11. f3 f4",
    "close the centre and break through on the queenside with c5",
    "provoke d5, then attack the king with f5, f4 and g5").
opening('E80', "King's Indian Defense: Sämisch Variation",
    "1. d4 Nf6 2. c4 g6 3. Nc3 Bg7 4. e4 d6 5. f3",
    "O-O 6. Be3 e5 7. d5 Nh5 8. Qd2 f5",
    "make e4 firm, play Be3 and Qd2, and attack on either wing",
    "strike on the dark squares with e5 or c5").
opening('E76', "King's Indian Defense: Four Pawns Attack",
    "1. d4 Nf6 2. c4 g6 3. Nc3 Bg7 4. e4 d6 5. f4", "O-O 6. Nf3 c5 7. d5 e6 8. Be2 exd5 9. cxd5",
    "overrun the centre with e5",
    "break up the pawns with c5 and e6, and attack e4").
opening('D80', "Grünfeld Defense", "1. d4 Nf6 2. c4 g6 3. Nc3 d5", "4. cxd5 Nxd5",
    "build a big pawn centre and keep it standing",
    "let White have the centre, and attack it with Bg7 and c5").
opening('D85', "Grünfeld Defense: Exchange Variation", "1. d4 Nf6 2. c4 g6 3. Nc3 d5 4. cxd5 Nxd5",
    "5. e4 Nxc3 6. bxc3 Bg7 7. Bc4 c5 8. Ne2 Nc6 9. Be3 O-O 10. O-O",
    "set pawns on d4 and e4, then push d5 or attack the king",
    "pile up on d4, and use the queenside majority in an ending").
opening('A56', "Benoni Defense", "1. d4 Nf6 2. c4 c5", "3. d5 e6",
    "push d5 and use the extra space",
    "provoke d5, then chip at it with e6 or b5").
opening('A60', "Benoni Defense: Modern Variation", "1. d4 Nf6 2. c4 c5 3. d5 e6",
    "4. Nc3 exd5 5. cxd5 d6 6. e4 g6 7. Nf3 Bg7",
    "use the central majority to break with e5",
    "press on e4 and push the queenside majority, backed by the bishop on g7").
opening('A57', "Benko Gambit", "1. d4 Nf6 2. c4 c5 3. d5 b5",
    "4. cxb5 a6 5. bxa6 g6 6. Nc3 Bxa6 7. g3 d6 8. Bg2 Bg7",
    "keep the extra pawn, make the queenside safe and push e4 and e5",
    "give a pawn for lasting pressure on the a- and b-files").
opening('A51', "Indian Defense: Budapest Gambit", "1. d4 Nf6 2. c4 e5",
    "3. dxe5 Ng4 4. Bf4 Nc6 5. Nf3 Bb4+ 6. Nbd2 Qe7 7. e3 Ngxe5",
    "make Black spend time on regaining e5, and keep more space",
    "win back e5 with active pieces").
opening('A45', "Trompowsky Attack", "1. d4 Nf6 2. Bg5", "Ne4 3. Bf4 c5 4. f3 Qa5+ 5. c3 Nf6",
    "take on f6 to spoil the pawns, or gain time for e4",
    "question the bishop, and hit the dark squares with c5 and Qb6").
opening('A46', "Torre Attack: Classical Defense", "1. d4 Nf6 2. Nf3 e6 3. Bg5",
    "c5 4. e3 Be7 5. Nbd2 b6 6. c3 Bb7 7. Bd3",
    "back d4 with e3 and c3, and aim at the kingside with Bd3 and Ne5",
    "press with c5 and keep control of e4").
opening('A80', "Dutch Defense", "1. d4 f5", "2. g3 Nf6 3. Bg2 e6 4. Nf3 d5 5. O-O Bd6 6. c4 c6",
    "put the bishop on g2, and open the centre with e4 or play on the queenside",
    "grip e4 and attack on the kingside").
opening('A86', "Dutch Defense: Leningrad Variation", "1. d4 f5 2. c4 Nf6 3. g3 g6",
    "4. Bg2 Bg7 5. Nf3 O-O 6. O-O d6 7. Nc3 Qe8",
    "push d5 and work on the weak square e6",
    "prepare e5, and then advance on the kingside").

% Flank openings

opening('A10', "English Opening", "1. c4", "e5",
    "control d5 from the flank and expand on the queenside",
    "take a share of the centre with e5 or c5, or prepare d5").
opening('A20', "English Opening: King's English Variation", "1. c4 e5",
    "2. Nc3 Nf6 3. Nf3 Nc6 4. g3 d5 5. cxd5 Nxd5 6. Bg2 Nb6 7. O-O Be7",
    "press on the light squares from g2, and push the b-pawn",
    "open the centre with d5, or build on the kingside with f5").
opening('A30', "English Opening: Symmetrical Variation", "1. c4 c5",
    "2. Nc3 Nc6 3. g3 g6 4. Bg2 Bg7 5. Nf3 Nf6 6. O-O O-O 7. d4",
    "break the symmetry first, with d4 or b4",
    "hold d4, and prepare d5 or b5").
opening('A15', "English Opening: Anglo-Indian Defense", "1. c4 Nf6", "2. Nc3 e5",
    "control d5, and keep the choice between g3, d4 and e4",
    "stay flexible, and take the centre with e5 or d5").
opening('A04', "Zukertort Opening", "1. Nf3", "d5 2. c4",
    "stop e5, and choose a pawn centre once Black has shown one",
    "take the centre with d5 or c5, or stay flexible with Nf6").
opening('A09', "Réti Opening", "1. Nf3 d5 2. c4", "e6 3. g3 Nf6 4. Bg2 Be7 5. O-O O-O 6. b3",
    "press on d5 from the wings, with bishops on the long diagonals",
    "hold d5, or gain space by pushing it to d4").
opening('A07', "King's Indian Attack", "1. Nf3 d5 2. g3",
    "Nf6 3. Bg2 c6 4. O-O Bg4 5. d3 Nbd7 6. Nbd2 e5",
    "castle, play d3, Nbd2 and e4, and advance on the kingside",
    "occupy the centre and gain space on the queenside").
opening('A01', "Nimzo-Larsen Attack", "1. b3", "e5 2. Bb2 Nc6 3. e3 Nf6 4. Bb5 Bd6",
    "press on e5 along the long diagonal",
    "build a centre that blunts the bishop on b2").
opening('A02', "Bird Opening", "1. f4", "d5 2. Nf3 g6 3. e3 Bg7 4. Be2 Nf6 5. O-O O-O",
    "grip e5 and attack on the kingside",
    "take the centre with d5 and c5, and aim for e5").
