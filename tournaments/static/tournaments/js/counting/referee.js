// Asks the server about a game so far, one question at a time, until the latest is answered.

const TIMEOUT_MS = 6000;
const RETRY_MS = 2000;

export class Referee {
  constructor(url, { heard, needed }) {
    Object.assign(this, { url, heard, needed, offline: false, busy: false, wanted: null, answered: null });
    this.answer = null; // the last one heard, which may be about an earlier game
  }

  get upToDate() {
    return this.wanted === this.answered;
  }

  ask(question) {
    this.wanted = JSON.stringify(question);
    if (!this.busy) this.catchUp();
  }

  async catchUp() {
    this.busy = true;
    while (!this.upToDate && this.needed()) {
      const body = this.wanted;
      const answer = await this.post(body);
      this.offline = !answer;
      if (answer) [this.answer, this.answered] = [answer, body];
      this.heard();
      if (!answer) await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
    this.busy = false;
  }

  async post(body) {
    const request = new AbortController();
    const timeout = setTimeout(() => request.abort(), TIMEOUT_MS);
    const headers = { "Content-Type": "application/json", "Accept-Language": document.documentElement.lang };
    try {
      const response = await fetch(this.url, { method: "POST", headers, body, signal: request.signal });
      return response.ok || response.status === 400 ? await response.json() : null;
    } catch {
      return null;
    } finally {
      clearTimeout(timeout);
    }
  }
}
