// The reader's own microphone.

const SPEAKING_LEVEL = 0.02;

/** Rejects with an error whose `name` says why there is none. */
export async function openMicrophone() {
  if (!isSecureContext) throw new DOMException("", "insecure");
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
  const [track] = stream.getAudioTracks();
  const context = new AudioContext();
  const analyser = context.createAnalyser();
  const samples = new Float32Array(analyser.fftSize);
  context.createMediaStreamSource(stream).connect(analyser);
  return {
    track,
    isSpeaking() {
      analyser.getFloatTimeDomainData(samples);
      return samples.some((sample) => sample > SPEAKING_LEVEL);
    },
    close() {
      track.stop();
      context.close();
    },
  };
}
