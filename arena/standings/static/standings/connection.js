// Keeps a table current: a snapshot, then frames, and a new snapshot after any gap.
import { listen } from "../web/live.js";
import { Table } from "./table.js";

// The server sends a heartbeat every five seconds.
const SILENCE_MS = 13_000;
const REPLAY_MS = 10_000;
const RETRY_MS = 3000;

/** `onState` hears "live", "replay", "disconnected" or "closed". */
export function follow({ snapshotUrl, viewerUrl, socketPath }, { onTable, onState }) {
  let table, viewer, socket, silence, retry;
  let fetching = false, connected = false, held = [];

  async function catchUp() {
    if (fetching) return;
    fetching = true;
    clearTimeout(retry);
    try {
      const responses = await Promise.all([fetch(snapshotUrl), fetch(viewerUrl)]);
      if (responses.some(({ status }) => status === 404)) return close();
      const [snapshot, about] = await Promise.all(responses.map((response) => response.json()));
      [table, viewer] = [new Table(snapshot), { ...about, receivedAt: performance.now() }];
      onTable(table, viewer);
      if (!socketPath) {
        onState("replay");
        retry = setTimeout(catchUp, REPLAY_MS);
      } else if (connected) onState("live");
    } catch {
      onState("disconnected");
      retry = setTimeout(catchUp, RETRY_MS * (1 + Math.random()));
      held = [];
    } finally {
      fetching = false;
    }
    held.splice(0).forEach(receive);
  }

  function receive(frame) {
    if (fetching) return held.push(frame);
    const number = table?.number;
    if (!table?.apply(frame)) return catchUp();
    if (table.number !== number) onTable(table, viewer);
    onState("live");
  }

  // A cut cable closes no socket, so silence is what gives it away.
  function expectFrames() {
    clearTimeout(silence);
    silence = setTimeout(() => {
      connected = false;
      onState("disconnected");
      socket.close();
      connect();
    }, SILENCE_MS);
  }

  function connect() {
    socket = listen(socketPath, {
      onOpen() {
        connected = true;
        expectFrames();
        catchUp();
      },
      onMessage(frame) {
        expectFrames();
        receive(frame);
      },
      onClose({ code }) {
        connected = false;
        clearTimeout(silence);
        onState("disconnected");
        // The table still shows where sockets are blocked, and goes where access was lost.
        if (!table || code === 4403) catchUp();
      },
    });
  }

  function close() {
    socket?.close();
    clearTimeout(silence);
    held = [];
    onState("closed");
  }

  if (socketPath) connect();
  else catchUp();
}
