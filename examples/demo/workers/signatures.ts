import { type Key, sshsig } from 'fast25519/ssh';
import { chunksOf } from './chunks.ts';
import { serveJobs } from './jobs.ts';

export interface SignJob {
  message: Blob;
  key: Key;
  namespace: string;
}

export interface VerifyJob extends SignJob {
  signature: string;
}

serveJobs<SignJob | VerifyJob, string | boolean>((job, report) => {
  const { message, key, namespace } = job;
  const chunks = chunksOf(message, report);
  return 'signature' in job
    ? sshsig.verifyStream(job.signature, chunks, key, { namespace })
    : sshsig.signStream(chunks, key, { namespace });
});
