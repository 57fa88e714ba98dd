// Wording for rooms: the lobby, invitations, the host's controls and reactions.

import { capital, counted } from "./common.js";

export const text = {
  title: "The room",
  hosting: "Your room is open",
  invited: "You are invited to play",
  seated: "You have a seat",
  full: "Every seat is taken",
  rematch: "A rematch",
  waitingFor: (/** @type {number} */ open) => `Waiting for ${counted(open, "more player")}.`,
  waitingForHost: "Waiting for the host to start.",
  ready: "Everyone has a seat.",
  start: "Start the game",
  fillSeats: "To start sooner, give an open seat to a bot or remove it.",
  watching: "You can also just watch.",

  yourName: "Your name",
  theirName: "The second player’s name",
  colour: "Colour",
  join: "Join",
  addPlayer: "Add a player on this device",

  whoIsHere: "Who is here",
  watchers: (/** @type {number} */ count) => (count ? `${count} watching` : ""),
  manage: "Change",
  manageSeat: (/** @type {Color} */ color) => `Change the ${color} seat`,
  seatTitle: (/** @type {Color} */ color) => `${capital(color)} seat`,
  giveTo: (/** @type {string} */ bot) => `${capital(bot)} bot`,
  handToBot: "Hand it to a bot",
  giveBack: "Give the seat back",
  takeBack: "Take my seat back",
  reopen: "Open it to someone else",
  remove: "Remove the seat",
  newLink: "Make a new link for this player",
  seatLinkHelp: "Whoever opens this link plays this seat, so send it to that player alone.",

  invite: "Invite friends",
  letBackIn: "Let your friends back in",
  rematchOffered: "A rematch is on offer. Open the results to go to it.",
  inviteToWatch: "Invite people to watch",
  link: "Link",
  qr: "QR code of the link",
  copy: "Copy link",
  copied: "Link copied.",
  copyByHand: "The link is selected: copy it from there.",
  share: "Share",
  homeOnly: "This link works on your home network only. Friends further away need a hosted server.",
  closed:
    "Only this computer can reach the game so far. Friends further away than your home network need a hosted server.",
  openToHome: "Open to my home network",
  howToOpen:
    "To let phones on your home network in, connect to it and start the game with “ludo serve --host 0.0.0.0”.",

  timer: { label: "Turn timer", help: "When it runs out, a bot plays that one turn." },
  seconds: (/** @type {number | null} */ seconds) => (seconds ? `${seconds} seconds` : "Off"),
  secondsLeft: (/** @type {number} */ seconds) => `${counted(seconds, "second")} left`,
  coach: { label: "Hints for everyone", help: "Hints and winning chances, for all players alike." },
  /** @type {(seconds: number | null, coach: boolean) => string} */
  optionsSummary: (seconds, coach) =>
    `${seconds ? `Turn timer: ${seconds} seconds` : "No turn timer"}. Hints are ${coach ? "on" : "off"}.`,
  readRules: "Read the rules",
  /** @type {(label: string, value: string) => string} */
  houseRule: (label, value) => `${label}: ${value.toLowerCase()}`,
  diceHash: "The server has committed to its dice. This browser has noted the hash:",
  notify: "Notify me when it is my turn",
  yourTurn: "Your turn",
  end: {
    title: "End the game now?",
    warning: "Play stops for everyone, and the dice secret is shown so that the rolls can be checked.",
    action: "End the game",
  },

  reactionsTitle: "Reactions",
  /** @type {Record<string, [picture: string, label: string]>} */
  reactions: {
    thumbs_up: ["👍", "Well played"],
    laugh: ["😄", "Ha ha"],
    wow: ["😮", "Wow"],
    sad: ["😢", "Oh no"],
    angry: ["😤", "Grr"],
    good_game: ["🤝", "Good game"],
  },
  /** @type {(name: string, label: string) => string} */
  reacted: (name, label) => `${name}: ${label}`,
};
