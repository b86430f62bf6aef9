// Puts the store and the broker on a bare page, so that tests can call them without Python.

import { createBroker } from "../../../site/web/src/keys/broker.ts";
import * as store from "../../../site/web/src/keys/store.ts";

/** A run whose learner gives these answers in turn, and then says no. */
function startRun(provider, answers) {
  const questions = [];
  const broker = createBroker({
    provider,
    async confirm(question) {
      questions.push(question);
      await window.beforeAnswer?.();
      return answers.shift() ?? false;
    },
  });
  const open = ({ method = "GET", url, headers = {}, body }) =>
    broker(
      { method, url, headers, body: body ? new TextEncoder().encode(body) : null },
      new AbortController().signal,
    );
  async function send(request) {
    const reply = await open(request);
    return "kind" in reply ? reply : { ...reply, body: await new Response(reply.body).text() };
  }
  window.run = { questions, open, send };
}

Object.assign(window, { store, startRun });
