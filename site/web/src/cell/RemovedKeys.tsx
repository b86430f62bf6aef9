/** Lists the keys that were taken out of a link or a download. */
export function RemovedKeys({ removed, from }: { removed: string[]; from: string }) {
  if (!removed.length) return null;
  return (
    <div class="cell-share-removed" role="alert">
      <p class="cell-share-cleaned">
        Each key below was removed from the {from}. Your own code is unchanged.
      </p>
      <ul>
        {removed.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </div>
  );
}
