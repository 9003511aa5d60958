import { Field, Tick } from "../infra/Form";
import type { RoomSettings } from "../protocol";

export const settingsFrom = (fields: Record<string, string>): RoomSettings => ({
  name: fields.room ?? "",
  tables: Number(fields.tables),
  capacity: Number(fields.capacity),
  public: "public" in fields,
});

export function RoomFields({ settings }: { settings: RoomSettings }) {
  return (
    <>
      <Field label="The room’s name" name="room" maxLength={24} defaultValue={settings.name} />
      <div className="buttons">
        <Field
          label="Tables"
          name="tables"
          type="number"
          min={2}
          max={16}
          defaultValue={settings.tables}
        />
        <Field
          label="People"
          name="capacity"
          type="number"
          min={2}
          max={32}
          defaultValue={settings.capacity}
        />
      </div>
      <Tick name="public" on={settings.public}>
        List it. Otherwise only its link leads there
      </Tick>
    </>
  );
}
