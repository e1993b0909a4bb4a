// boardgame.io in its fastest setting, playing a like game: a roll of d12s on a 5 kB state with secrets.
// node server.js [FOLDER]: with a folder it keeps matches in its file store, and without one, in memory.
const { FlatFile, Server } = require("boardgame.io/server");
const { ActivePlayers, PlayerView } = require("boardgame.io/core");

const sentence = (what, number) => `${what} ${number}: something that happens on the last day`;
const several = (count, make) => Array.from({ length: count }, (_, number) => make(number));

const game = {
  name: "loop",
  disableUndo: true,
  playerView: PlayerView.STRIP_SECRETS,
  turn: { activePlayers: ActivePlayers.ALL },
  setup: () => ({
    continuity: 24,
    moments: several(12, (number) => ({ text: sentence("Moment", number), fulfilled: false })),
    characters: several(4, (number) => ({
      name: `Character ${number}`,
      health: { stunt: -2, skew: 3, swerve: 1, star: 1, sense: 6, shatter: -1, survive: 4 },
      lines: several(8, (line) => sentence("Memory", line)),
    })),
    log: several(20, () => ({ by: "0", dice: [1, 2, 3, 4], result: 2 })),
    secret: { sealed: 5 },
    players: Object.fromEntries(several(5, (number) => [number, { note: sentence("Secret", number) }])),
  }),
  moves: {
    roll: {
      client: false,
      move({ G, playerID, random }, stat) {
        const dice = random.Die(12, 4);
        G.log.shift();
        G.log.push({ by: playerID, dice, result: Math.max(...dice) + G.characters[playerID % 4].health[stat] });
      },
    },
  },
};

const folder = process.argv[2];
const server = Server({ games: [game], origins: [], db: folder && new FlatFile({ dir: folder, logging: false }) });
const listen = server.app.listen.bind(server.app);
server.app.listen = (port, ready) => listen(port, "127.0.0.1", 2048, ready);
server.run(0).then(({ appServer }) => console.log(`port ${appServer.address().port}`));
