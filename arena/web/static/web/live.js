// A WebSocket of JSON messages that reconnects by itself.
// Messages sent while it was away are lost, so `onOpen` is where a page catches up.
export function listen(path, { onMessage, onOpen = () => {}, onClose = () => {} }) {
  let socket, retry, failures = 0;

  function open() {
    socket = new WebSocket(location.origin.replace(/^http/, "ws") + path);
    socket.onopen = () => {
      failures = 0;
      onOpen();
    };
    socket.onmessage = (event) => onMessage(JSON.parse(event.data));
    socket.onclose = (event) => {
      onClose(event);
      retry = setTimeout(open, Math.min(8000, 400 * 2 ** failures++) * (0.5 + Math.random()));
    };
  }

  open();
  return {
    close() {
      clearTimeout(retry);
      socket.onclose = null;
      socket.close();
    },
  };
}
