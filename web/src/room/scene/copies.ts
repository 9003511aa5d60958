import { type BufferGeometry, Color, InstancedMesh, type Material, type Matrix4 } from "three";

const WHITE = new Color("white");

/** Many of one shape in one draw call. Its buffers are made once, however the number changes. */
export class Copies extends InstancedMesh {
  constructor(shape: BufferGeometry, material: Material, most: number) {
    super(shape, material, most);
    this.setColorAt(0, WHITE);
    this.frustumCulled = false;
    this.count = 0;
  }

  begin(): void {
    this.count = 0;
    this.visible = false;
    this.instanceMatrix.needsUpdate = true;
    if (this.instanceColor) this.instanceColor.needsUpdate = true;
  }

  put(where: Matrix4, tint = WHITE): void {
    if (this.count === this.instanceMatrix.count) return;
    this.setMatrixAt(this.count, where);
    this.setColorAt(this.count++, tint);
    this.visible = true;
  }
}
