import type { IncomingMessage } from 'node:http';
import { Sender, type WebSocket } from 'ws';
import { Outlet } from '../feeds/outlet';
import { bodyLimitOf } from '../guards/admission';
import { checkJsonShape } from '../guards/json-shape';
import { enforce, LimitError } from '../guards/limits';
import type { Visitor } from '../service';
import type { Shared } from './transport';

declare module 'ws' {
  /** Public in `ws`, but missing from its types. */
  export const Sender: { frame(data: string | Buffer, options: typeof TEXT_FRAME): Buffer[] };
}

const TEXT_FRAME = { fin: true, opcode: 1 };
const MESSAGE_TOO_BIG = 1009;
/** What frame headers and pongs may add to a message on the wire. */
const FRAMING_BYTES = 64 * 1024;
const PONG_BYTES = 6;
const TIME_TO_READ_CLOSE_MS = 1000;

/** One WebSocket, with its flow controlled in both directions. */
export class Peer {
  readonly outlet: Outlet;
  authorization: string | undefined;
  /** Who the latest check found. It decides only how large a message may be. */
  visitor: Visitor | undefined;
  /** The length of the message being handled. */
  messageSize = 0;
  private unparsedBytes = 0;
  private refused = false;

  constructor(
    readonly socket: WebSocket,
    readonly request: IncomingMessage,
    private readonly shared: Shared,
  ) {
    this.authorization = request.headers.authorization;
    this.outlet = new Outlet(request.socket, shared.keepAliveMs, () => socket.ping());
    request.socket.prependListener('data', (chunk: Buffer) => this.meter(chunk));
    socket.on('pong', () => (this.unparsedBytes -= PONG_BYTES));
  }

  get isOpen(): boolean {
    return this.socket.readyState === this.socket.OPEN;
  }

  /** All that is sent in one turn leaves in one system call. A frame goes in one piece, which costs less than `ws`'s two. */
  send(message: string | Buffer): void {
    if (!this.isOpen) return;
    const wire = this.request.socket;
    if (!wire.writableCorked) {
      wire.cork();
      process.nextTick(() => wire.uncork());
    }
    wire.write(Buffer.concat(Sender.frame(message, TEXT_FRAME)));
  }

  /** During shutdown, new messages are left for the client to send again once it has reconnected. */
  onMessage(handle: (message: string) => void): void {
    this.socket.on('message', (data: Buffer) => {
      this.unparsedBytes = 0;
      if (this.refused || this.shared.shutdown.begun) return;
      const { limits } = this.shared.pipeline;
      const message = data.toString();
      this.messageSize = message.length;
      const fits = this.guard(() => {
        enforce(limits, bodyLimitOf(this.visitor), data.length);
        checkJsonShape(message, limits);
      });
      if (fits) handle(message);
    });
  }

  /** `ws` has one size limit for all sockets and does not name it, so bytes are counted as they arrive. */
  private meter(chunk: Buffer): void {
    this.outlet.noteLife();
    const unparsed = this.unparsedBytes - FRAMING_BYTES;
    this.unparsedBytes += chunk.length;
    if (!this.guard(() => enforce(this.shared.pipeline.limits, bodyLimitOf(this.visitor), unparsed))) {
      this.socket.pause();
      return;
    }
    // A peer that reads no replies may not ask for more.
    const congestion = this.outlet.congestion();
    if (!congestion) return;
    this.socket.pause();
    void congestion.then(() => this.socket.resume());
  }

  /** A message that is never parsed has no id to answer to, so its refusal is the reason for closing. */
  private guard(check: () => void): boolean {
    try {
      check();
      return true;
    } catch (error) {
      if (!(error instanceof LimitError)) throw error;
      if (!this.refused) {
        this.refused = true;
        this.shared.pipeline.errors.fromThrown(error);
        this.socket.close(MESSAGE_TOO_BIG, `${error.code}: ${error.message}`);
        setTimeout(() => this.socket.terminate(), TIME_TO_READ_CLOSE_MS).unref();
      }
      return false;
    }
  }
}
