import { dateOf, lines } from "../thing.ts";

export interface Message {
  at: string;
  from: string;
  to: string;
  subject: string;
  text: string[];
  isUnread?: boolean;
  attachment?: { name: string; type: string; content: Uint8Array };
}

/** A mail folder, as Thunderbird keeps it. */
export function mbox(messages: Message[]): string {
  return messages.map(entry).join("");
}

function entry({ at, from, to, subject, text, isUnread, attachment }: Message): string {
  const date = dateOf(at).toUTCString();
  const [weekday, day, month, year, time] = date.split(/,? /);
  const letter = ["Content-Type: text/plain; charset=UTF-8", "", ...text, ""];
  const body = attachment
    ? [
        'Content-Type: multipart/mixed; boundary="part"',
        "",
        "--part",
        ...letter,
        "--part",
        `Content-Type: ${attachment.type}; name="${attachment.name}"`,
        `Content-Disposition: attachment; filename="${attachment.name}"`,
        "Content-Transfer-Encoding: base64",
        "",
        Buffer.from(attachment.content)
          .toString("base64")
          .replace(/.{76}(?=.)/g, "$&\n"),
        "--part--",
        "",
      ]
    : letter;
  return lines(
    `From - ${weekday} ${month} ${day} ${time} ${year}`,
    `X-Mozilla-Status: ${isUnread ? "0000" : "0001"}`,
    "X-Mozilla-Status2: 00000000",
    `Message-ID: <${at.replace(/\D/g, "")}@${from.replace(/.*@|>/g, "")}>`,
    `Date: ${date.replace("GMT", "+0000")}`,
    `From: ${from}`,
    `To: ${to}`,
    `Subject: ${subject}`,
    "MIME-Version: 1.0",
    ...body,
  );
}
