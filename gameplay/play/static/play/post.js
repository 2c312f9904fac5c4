// Posts JSON with the page's CSRF token. It throws if there is no answer.
export async function post(address, body, headers = {}) {
  const [, token = ""] = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/) || [];
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), 15000);
  try {
    const answer = await fetch(address, {
      method: "POST",
      headers: { "Content-Type": "application/json", Accept: "application/json", "X-CSRFToken": token, ...headers },
      body: JSON.stringify(body),
      signal: patience.signal,
    });
    return { status: answer.status, body: await answer.json() };
  } finally {
    clearTimeout(timer);
  }
}
