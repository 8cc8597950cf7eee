using System;
using System.Runtime.InteropServices;

namespace Segcast
{
    /// <summary>A scene from NativeMethods.SceneCreate. Disposing of it destroys it.</summary>
    public sealed class Scene : SafeHandle
    {
        public Scene() : base(IntPtr.Zero, true)
        {
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            NativeMethods.SceneDestroy(handle);
            return true;
        }
    }
}
