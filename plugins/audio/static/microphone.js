// The reader's own microphone. It ends when it is unplugged, and a phone takes it away for a call of its own.

const SPEAKING_LEVEL = 0.02;
// One that ends again as soon as this is left for the reader to start.
const BETWEEN_RENEWALS_MS = 2_000;

async function openTrack() {
  if (!isSecureContext) throw new DOMException("", "insecure");
  return (await navigator.mediaDevices.getUserMedia({ audio: true })).getAudioTracks()[0];
}

export class Microphone {
  #context = new AudioContext();
  #analyser = this.#context.createAnalyser();
  #samples = new Float32Array(this.#analyser.fftSize);
  /** @type {MediaStreamAudioSourceNode | undefined} */
  #source;
  #life = new AbortController();
  #isRenewing = false;
  #renewedAt = -Infinity;

  /**
   * Rejects with an error whose `name` says why there is none. `renewed` gets each later track.
   * @param {(track: MediaStreamTrack) => void} renewed
   */
  static async open(renewed) {
    return new Microphone(await openTrack(), renewed);
  }

  /** @param {MediaStreamTrack} track @param {(track: MediaStreamTrack) => void} renewed */
  constructor(track, renewed) {
    this.track = track;
    this.renewed = renewed;
    this.#listen();
    const options = { signal: this.#life.signal };
    navigator.mediaDevices.addEventListener("devicechange", () => this.renew(), options);
    document.addEventListener("visibilitychange", () => document.hidden || this.renew(), options);
  }

  /** A track is `muted` by the system, and not by the reader. */
  get isWorking() {
    return this.track.readyState === "live" && !this.track.muted;
  }

  isSpeaking() {
    this.#analyser.getFloatTimeDomainData(this.#samples);
    return this.#samples.some((sample) => sample > SPEAKING_LEVEL);
  }

  /** Take it up again if it has stopped. If that fails, `isWorking` stays false. */
  async renew() {
    this.#context.resume().catch(() => {});
    if (this.isWorking || this.#isRenewing) return;
    this.#isRenewing = true;
    this.#renewedAt = performance.now();
    const track = await openTrack().catch(() => null);
    this.#isRenewing = false;
    if (!track || this.#life.signal.aborted) return track?.stop();
    track.enabled = this.track.enabled;
    this.track.stop();
    this.track = track;
    this.#listen();
    this.renewed(track);
  }

  close() {
    this.#life.abort();
    this.track.stop();
    this.#context.close();
  }

  #listen() {
    this.#source?.disconnect();
    this.#source = this.#context.createMediaStreamSource(new MediaStream([this.track]));
    this.#source.connect(this.#analyser);
    const renewUnlessJustDone = () => performance.now() - this.#renewedAt > BETWEEN_RENEWALS_MS && this.renew();
    this.track.addEventListener("ended", renewUnlessJustDone, { signal: this.#life.signal });
  }
}
