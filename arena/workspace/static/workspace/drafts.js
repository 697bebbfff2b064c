// What is typed on a problem's page, kept in this browser for each account.
export function draftsFor({ user, problem }) {
  const key = (owner, name) => `draft:${owner}:${problem}:${name}`;
  return {
    // Logging in keeps what was typed as a visitor.
    read: (name) => localStorage.getItem(key(user, name)) ?? localStorage.getItem(key(null, name)),

    /** Null forgets it. Returns false if the browser has no room. */
    write(name, text) {
      for (const owner of [user, null]) localStorage.removeItem(key(owner, name));
      try {
        if (text !== null) localStorage.setItem(key(user, name), text);
        return true;
      } catch {
        return false;
      }
    },
  };
}
