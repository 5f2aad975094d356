import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { setToken } from "./api/token.ts";
import { client } from "./api/use-api.ts";
import { ErrorNote } from "./components/states.tsx";

export function SignInPage(): ReactNode {
  const signIn = useMutation({
    mutationFn: (token: string) =>
      client(token)
        .suites()
        .then(() => setToken(token)),
  });
  return (
    <main className="narrow">
      <form className="card stack" action={(form) => signIn.mutate(String(form.get("token")).trim())}>
        <h1>Sign in to Mishap</h1>
        <p>
          Open the link that <code>mishap up</code> printed, or paste your deployment's{" "}
          <code>MISHAP_TOKEN</code>.
        </p>
        <label>
          Token <input name="token" type="password" autoComplete="current-password" required />
        </label>
        <ErrorNote error={signIn.error} />
        <button type="submit" className="primary">
          Sign in
        </button>
      </form>
    </main>
  );
}
